#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Findings, from made-up snapshots of 100 seconds. The thresholds are those of docs/reference.md.

load ../lib/reader
load ../lib/made-up

setup() {
	cd "$BATS_TEST_TMPDIR" || return
}

teardown() { server_stop; }

@test "a cap of 1% of the time is a finding" {
	threshold 'cpufreq/policy0 capped thermal' 1 0.99 "$(policy 0 0-3)" "$(capped 0 thermal VALUE)"
}

@test "so is 5% at a raised floor" {
	threshold 'cpufreq/policy0 floored booster' 5 4.99 "$(policy 0 0-3)" \
		'clock_limits cpufreq policy0 2000000000 1000000000 0 0 50s VALUEs' \
		'clock_causes cpufreq policy0 none booster 0 - -' 'owner cpufreq policy0 booster 0 50s 0 0'
}

@test "so is hardware throttling for 1% of the time" {
	threshold 'cpufreq/policy0 throttled' 1 0.99 "$(policy 0 0-3)" 'clock_causes cpufreq policy0 none none 0 - VALUEs'
}

@test "so are CPUs that deliver under 90% of the requested rate, if they have work" {
	slow() {
		printf '%s\n' "$(policy 0 0)" "active_residency cpufreq policy0 1000000000 ${1}s ${1}s" \
			"clock_activity cpufreq policy0 1 100s ${1}s ${1}s" 'cpu 0 a55 1' "cpu_counter 0 cycles ${2}s 100s 100s ${2}s"
	}
	threshold 'cpufreq/policy0 slower_than_requested' 44.9 45.1 "$(slow 50 VALUE)"
	threshold 'cpufreq/policy0 slower_than_requested' 5 4.99 "$(slow VALUE 2)"
}

@test "so is a working GPU that stalls in a quarter of its cycles" {
	local gpu=('gpu mali0 Mali-G52 2 2 16 panfrost' 'gpu_samples mali0 200 100s 100s 0 0')

	threshold 'gpu/mali0 memory_bound' 5 4.99 "${gpu[@]}" 'gpu_counter mali0 active_cycles 10s' \
		'gpu_counter mali0 external_write_stall_cycles VALUEs'
	threshold 'gpu/mali0 memory_bound' 5 4.99 "${gpu[@]}" 'gpu_counter mali0 active_cycles VALUEs' \
		'gpu_counter mali0 external_read_stall_cycles 9s'
}

@test "so is a clk that is on for 99% of the time, and still is" {
	local clk='clock clk isp hz - 0 100s 0 100s'

	threshold 'clk/isp left_enabled' 99 98.9 "$clk" 'clock_activity clk isp 1 100s VALUEs VALUEs'
	threshold 'clk/isp left_enabled' 1 0 "$clk" 'clock_activity clk isp VALUE 100s 100s 100s'
	threshold 'clk/isp left_enabled' 1 0.99 "$clk" 'clock_activity clk isp 1 VALUEs VALUEs VALUEs'
}

@test "so are idle CPUs that spend under 1% of that in a deep state" {
	threshold 'cpu/a55 no_deep_idle' 0.8 0.81 'cpu 0 a55 1' 'cpu_idle 0 WFI 0 0 0 80s 9' 'cpu_idle 0 off 0 1 0 VALUEs 9'
	threshold 'cpu/a55 no_deep_idle' 50 49.9 'cpu 0 a55 1' 'cpu_idle 0 WFI 0 0 0 VALUEs 9' 'cpu_idle 0 off 0 1 0 0 0'
	diff /dev/null <(findings 'cpu 0 a55 1' 'cpu_idle 0 WFI 0 0 0 80s 9')
}

@test "so is a wake-up source that is active for 10% of the time, and a suspend that failed" {
	threshold 'wakeup/modem keeps_awake' 10 9.99 'wakeup modem 0 VALUEs 3'
	threshold 'system suspend_failed' 1 0 'suspends fail 0 VALUE suspend usb1'
}

@test "so is a cluster at its top rate for a quarter of the time, if something ran there" {
	fast() {
		printf '%s\n' "$(policy 0 0-3)" "residency cpufreq policy0 2000000000 ${1}s" 'cgroups_observed_ns 100s' \
			'cgroup /a 0' 'cgroup_residency /a policy0 1000000000 70s' 'cgroup_residency /a policy0 2000000000 5s' \
			'cgroup /b 0' "cgroup_residency /b policy0 2000000000 ${2}s"
	}
	threshold 'cpufreq/policy0 kept_at_top /b' 25 24.9 "$(fast VALUE 15)"
	threshold 'cpufreq/policy0 kept_at_top /b' 15 14.9 "$(fast 25 VALUE)"
	board "$(fast 25 15)" | socstat why --source - >out
	says out '/b did the most work at that rate: 75.0% of it.'
}

@test "so is a GPU that is busy for 90% of the time, with no counters" {
	local gpu=('gpu mali0 Mali-G610 - - - -' 'gpu_busy mali0 queued 100s VALUEs'
		'gpu_client mali0 game /apps 0 80s' 'gpu_client mali0 ui / 0 30s')

	threshold 'gpu/mali0 gpu_bound game' 90 89.9 "${gpu[@]}"
	board "${gpu[@]//VALUE/95}" >saved
	{ socstat why --source saved && socstat --source saved; } >out
	says out 'up to 95.0% of the time. game, in /apps, had the most: 80.0%' 'its driver offers no counters' \
		'game in /apps 80.000 s 80.0% mali0 ui in / 30.000 s 30.0% mali0'
}

@test "a total since boot is not divided by the session's length" {
	board 'wakeup modem 0 9s 3' | sed 's/^loaded_ns 0/loaded_ns 90000000000/' |
		socstat show --source - --format tsv >out
	has_line out $'wakeup/modem\tkeeps awake\tshare\t0.09'
}

@test "each owner has a finding, and a cap on idle CPUs ranks below a shorter one on busy CPUs" {
	diff - <(findings "$(policy 0 0-3)" "$(capped 0 user 90)" 'clock_activity cpufreq policy0 0 100s 1s 1s' \
		"$(policy 4 4-7)" "$(capped 4 thermal 30)" 'owner cpufreq policy4 vendor 20s 0 20s 0' \
		'clock_activity cpufreq policy4 1 100s 90s 90s') <<-EOF
			cpufreq/policy4 capped thermal
			cpufreq/policy4 capped vendor
			cpufreq/policy0 capped user
		EOF
	# Without activity=1, the idle states tell.
	diff - <(findings "$(policy 0 0)" "$(capped 0 user 90)" "$(policy 1 1)" "$(capped 1 thermal 30)" \
		'cpu 0 a55 1' 'cpu_idle 0 WFI 0 0 0 99s 9' 'cpu 1 a55 1' 'cpu_idle 1 WFI 0 0 0 5s 9') <<-EOF
			cpufreq/policy1 capped thermal
			cpufreq/policy0 capped user
		EOF
}

@test "the sentence has the CPUs, the owner, the limit, and the zone that cools them" {
	board "$(policy 4 4-7)" "$(capped 4 thermal 38)" 'zone gpu-thermal 99000' 'zone big-thermal 86000' \
		'zone_cools big-thermal cpufreq policy4 85000' 'zone slow -' >saved
	socstat why --source saved >out
	fits_a_terminal out
	says out '1. CPUs 4-7 were capped for 38.0% of the time by thermal, at 1000 MHz. big-thermal is at 86.0 C; its trip is 85.0 C. Look at' \
		'The temperature of slow: its sensor gave no answer.'
	sed -i 's/^\(owner .* thermal 38000000000 0\) 38/\1 57/' saved
	socstat why --source saved >out
	says out 'at as little as 1000 MHz.'
}

@test "a healthy board is said to be so, and what could not be seen comes with a command" {
	board "$(policy 0 0-3)" 'clock_limits cpufreq policy0 2000000000 1000000000 0 0 0 0' 'zone soc 40000' >saved
	socstat why --source saved >out
	says out 'Nothing that socstat can see held this board back'
	run -1 grep 'Not seen' out
	board 'withheld counters' 'status cpu-idle off -' 'status clk failed -' 'dropped devfreq 1' 'zone soc -' |
		socstat why --source - --format json | json_holds '.findings == [] and ([.unseen[].command] | length == 5 and all)'
}

@test "a snapshot of the first 0.1.0 has caps of an unknown owner" {
	socstat why --source "$BOARD" --format json >out
	[[ $(jq -c '.findings[0] | [.subject, .kind, .owner]' out) == '["cpufreq/policy2","capped","unknown"]' ]]
}

@test "why reports on an interval or a run, and exits as the command did" {
	board "$(policy 0 0)" "$(capped 0 user 50)" >now
	sed 's/^\(boottime_ns\|clock cpufreq policy0 hz 1000000000 0\) 100/\1 200/; $i owner cpufreq policy0 thermal 7000000000 0' now >later
	run -3 socstat why --source now -- sh -c 'cp later now; exit 3'
	[[ $output == *'while the command ran'*'7.0% of the time by thermal'* && $output != *'by user'* ]]
	socstat why --source now 0.01 | grep -q 'Nothing that'
	refuses 2 "unexpected 'sleep'*" socstat why --source now sleep 1
}

@test "snapshot keeps every record, as the server's does, and the other outputs have them" {
	newer_board >saved
	socstat snapshot --source saved >copy
	diff <(grep -v '^gpu ' saved | sort) <(grep -v '^gpu ' copy | sort)
	server_start --source saved
	curl -fsS --noproxy '*' "$URL/snapshot" | cmp - copy
	accepted_everywhere saved

	socstat metrics --source saved >out
	has_line out 'socstat_clock_capped_by_seconds_total{source="cpufreq",clock="policy2",owner="thermal"} 38' \
		'socstat_clock_floored_by_seconds_total{source="cpufreq",clock="policy2",owner="user"} 10' \
		'socstat_clock_limit_seconds_total{source="cpufreq",clock="policy2",rate="408000000"} 40' \
		'socstat_thermal_temperature_celsius{zone="big-thermal"} 86' \
		'socstat_cpu_idle_seconds_total{cpu="1",core_type="cortex-a55",state="cpu-sleep"} 50'
	socstat show --source saved >out
	fits_a_terminal out
	says out 'capped by thermal 38.0%, user 2.0%; 3 times; now thermal' 'capped at 408 MHz 40.0%' \
		'86.0 C; caps cpufreq/policy2 from 85.0 C' 'idle in WFI 9.5%, cpu-sleep 47.6%' 'wakeup/modem'
	sed 's/^zone big-thermal 86000/zone big-thermal 70500/; /^owner .* thermal/d; s/^session 5/session 6/' saved >cooler
	socstat diff saved cooler >out
	says out 'capped by thermal 38.0% 0.0% -38.0 pts' 'temperature 86.0 C 70.5 C -15.5 C'
}

@test "an engine is bound at 90%, and the program that had the most is named" {
	threshold 'engine/npu engine_bound detector' 90 89.9 'engine npu rocket jobs VALUEs 0 0' \
		'engine_client npu detector / 1 80s' 'engine_client npu tracker / 1 9s'
}

@test "a Raspberry Pi's low voltage is told from its heat, and explains why it was slower than requested" {
	pi() {
		printf '%s\n' "$(policy 0 0)" 'firmware_observed_ns 100s' "firmware_condition under_voltage ${1}s" \
			"firmware_condition frequency_capped ${2}s" "firmware_condition throttled ${3}s" \
			"firmware_condition soft_temperature_limit ${4}s"
	}
	conditions() { board "$@" | socstat why --source - --format json | jq -r '[.findings[].condition // "-"] | sort | join(" ")'; }

	threshold 'cpufreq/policy0 throttled firmware' 1 0.99 "$(pi VALUE VALUE VALUE 0)"
	[[ $(conditions "$(pi 20 0 20 0)") == under_voltage ]]
	[[ $(conditions "$(pi 0 30 10 0)") == frequency_capped ]]
	[[ $(conditions "$(pi 0 0 0 50)") == soft_temperature_limit ]]
	[[ $(conditions "$(pi 20 50 50 0)") == 'throttled under_voltage' ]]
	board "$(pi 100 0 100 0)" 'firmware_clock arm 100s 60s 0' 'active_residency cpufreq policy0 1000000000 50s 50s' \
		'clock_activity cpufreq policy0 1 100s 50s 50s' 'cpu 0 a55 1' 'cpu_counter 0 cycles 30s 100s 100s 30s' |
		socstat why --source - >said
	says said 'for 100.0% of the time. It measured 600 MHz, where cpufreq had set 1000 MHz.'
	run -1 grep '^ 2\.' said
}
