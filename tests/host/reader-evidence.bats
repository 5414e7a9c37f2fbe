#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# What the reader says where a board's own numbers mislead. The snapshots are made up, of 100 s.

load ../lib/reader
load ../lib/made-up

setup() { cd "$BATS_TEST_TMPDIR" || return; }

why() { board "$@" | socstat why --source - >out; }

# figures GLOB RECORD...: each figure whose name fits, with ~ before an estimate.
figures() {
	board "${@:2}" | socstat show --source - --format json | jq -r --arg name "^$1" '[.figures[] |
		select(.figure | test($name)) | "\(.figure) \(if .estimated then "~" else "" end)\(.value)"] | join(", ")'
}

# blind SECONDS_UNKNOWN SECONDS_AT_LIMIT: a busy CPU, capped and floored all the time.
blind() {
	printf '%s\n' "clock cpufreq policy0 hz - 0 100s 0 ${1}s" 'clock_info cpufreq policy0 cpus 0' \
		'clock_info cpufreq policy0 top_rate 4000000000' 'clock_causes cpufreq policy0 thermal user 1 - -' \
		"clock_limits cpufreq policy0 1000000000 800000000 100s ${2}s 100s 0" \
		'owner cpufreq policy0 thermal 100s 0 100s 0' 'cpu 0 x86 1' 'cpu_time 0 idle 0 0'
}

@test "time at a limit or a floor is unknown where the rate is" {
	[[ $(figures 'at the (limit|floor)' "$(blind 100 0)") == '' ]]
	[[ $(figures 'at the (limit|floor)' "$(blind 30 5)") == '' ]]
	[[ $(figures 'at the (limit|floor)' "$(blind 0.5 5)") == 'at the limit 0.05, at the floor 0' ]]
	# All the capped time is accounted for, so the unknown time was not capped.
	[[ $(figures 'at the limit' "$(blind 30 40 | sed 's/800000000 100s/800000000 40s/')") == 'at the limit 0.4' ]]

	board "$(blind 100 0)" | socstat metrics --source - >out
	grep -q ^socstat_clock_capped_seconds out
	run -1 grep '^socstat_clock_at_\(limit\|floor\)' out
}

@test "a cap on a busy CPU whose rate is unknown is not said to cost little, and ranks by its load" {
	why "$(blind 100 0)" "$(policy 1 1)" "$(capped 1 user 20)"
	says out '1. CPU 0 was capped for 100.0%'
	run -1 grep 'little' out
	why "$(blind 0 5)"
	says out 'That cost little: the rate reached the limit in only 5.0%'
}

@test "a cap is explained by the zone that is past its trip, and not by the hottest" {
	local cap=("$(policy 0 0)" "$(capped 0 thermal 50)")
	local pmic=('zone pmic 100000' 'zone_trip pmic 0 active 120000')
	local fan=('zone board 70000' 'zone_trip board 0 active 40000')
	local package=('zone package 75000' 'zone_trip package 0 passive 0')
	local trips=('zone_trip cpu 0 critical 105000' 'zone_trip cpu 1 passive 95000' 'zone_trip cpu 2 passive 88000')

	why "${cap[@]}" "${pmic[@]}" "${fan[@]}" "${package[@]}" 'zone cpu 89000' "${trips[@]}"
	says out 'MHz. cpu is at 89.0 C; its trip is 88.0 C.'
	# It has cooled since, and is still the only one that can cap.
	why "${cap[@]}" "${pmic[@]}" 'zone cpu 50000' "${trips[@]}"
	says out 'MHz. cpu is at 50.0 C; its trip is 88.0 C.'
	why "${cap[@]}" "${pmic[@]}" "${fan[@]}"
	says out 'MHz. board is at 70.0 C; its trip is 40.0 C.'
	why "${cap[@]}" 'zone a 60000' 'zone b 65000'
	says out 'The hottest zone, b, is at 65.0 C.'
}

@test "a saved temperature that no sensor can mean is unknown" {
	[[ $(figures temperature 'zone a -256000' 'zone b 41000' 'zone c 2147483647') == 'temperature 41' ]]
}

@test "the shares of idle states add up, though the CPUs of one type have different states" {
	[[ $(figures 'idle in' 'cpu 0 a53 1' 'cpu_idle 0 WFI 0 0 0 20s 9' 'cpu_idle 0 off-0 0 1 0 60s 9' \
		'cpu 1 a53 1' 'cpu_idle 1 WFI 0 0 0 40s 9' 'cpu_idle 1 off-1 0 1 0 50s 9') == \
		'idle in WFI 0.3, idle in off-0 0.3, idle in off-1 0.25' ]]
}

@test "they are an estimate, or unknown, if a spell of idle reaches over the window's end" {
	spells() { printf '%s\n' 'cpu 0 a53 1' 'cpu_idle 0 WFI 0 0 0 10s 9' "cpu_idle 0 off 0 1 0 ${1}s 9" "cpu_time 0 idle 0 ${2}s"; }

	[[ $(figures 'idle in' "$(spells 79 90)") == 'idle in WFI 0.1, idle in off 0.79' ]]
	[[ $(figures 'idle in' "$(spells 70 90)") == 'idle in WFI ~0.1, idle in off ~0.7' ]]
	[[ $(figures 'idle in' "$(spells 0 90)") == '' ]]
	[[ $(figures 'idle in' "$(spells 400 90)") == '' ]]
	[[ $(figures 'idle in' "$(spells 400 90 | grep -v cpu_time)") == '' ]]
	board "$(spells 70 90)" | socstat --source - >out
	says out 'idle in WFI ~10.0%, off ~70.0%'
}

@test "a spell that has not ended may be a deep one, so a short window with one has no finding" {
	local idle=('cpu 0 a53 1' 'cpu_idle 0 WFI 0 0 0 8s 9' 'cpu_idle 0 off 0 1 0 0 0')

	short() { board "$@" | sed 's/_ns 100000000000/_ns 10000000000/' | socstat why --source -; }
	[[ $(short "${idle[@]}" 'cpu_time 0 idle 0 8s') == *'hardly reached'* ]]
	[[ $(short "${idle[@]}" 'cpu_time 0 idle 0 9.5s') == *'Nothing that'* ]]
}

@test "x86's halt is not deep idle, though it comes after POLL" {
	local shallow=('cpu 0 x86 1' 'cpu_idle 0 POLL 0 0 0 0.1s 9' 'cpu_idle 0 C1 0 1 0 90s 9')

	threshold 'cpu/x86 no_deep_idle' 0.1 5 "${shallow[@]}" 'cpu_idle 0 C6 0 2 0 VALUEs 9'
	diff /dev/null <(findings "${shallow[@]}")
}

@test "a wake-up source is said to be held, and is no finding if the system suspended through it" {
	why 'wakeup modem 0 60s 3'
	says out 'modem was held for 60.0% of the time awake' 'blocks only automatic suspend'
	threshold 'wakeup/usb keeps_awake' 0 5 'wakeup usb 0 100s 1' 'suspends success 0 VALUE - -'
	# This one was let go for each suspend.
	diff <(echo 'wakeup/app keeps_awake') <(findings 'wakeup app 0 100s 6' 'suspends success 0 5 - -')
}

@test "a rule takes a name as its owner spells it" {
	local rule

	board 'cgroups_observed_ns 100s' 'cgroup /vm%5Cx2d1.scope 0' 'cgroup_cpu /vm%5Cx2d1.scope policy0 5s 0 0 -' \
		'zone r%C3%A9gulateur%281%29 40000' >saved
	for rule in 'cgroup/vm\x2d1.scope' 'cgroup/vm\\x2d1.scope' 'cgroup/vm%5Cx2d1\.scope' 'cgroup/v[!a]\x2d?.*'; do
		socstat check --source saved "$rule CPU time == 5s"
	done
	socstat check --source saved 'thermal/régulateur(1) temperature < 50C'
}
