#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Steady clks, from made-up snapshots. docs/reference.md says what their records imply.

load ../lib/reader
load ../lib/made-up

setup() {
	cd "$BATS_TEST_TMPDIR" || return
}

WHOLE='status clk-debugfs working /sys/kernel/debug/clk'
STEADY='clk isp 1000 1 - 10s 10s 0'
# The same clk at 120 s. It was turned off at 105 s.
GATED=('clk isp 1000 0 - - - 0' 'clock clk isp hz 1000 0 110s 0 0' 'residency clk isp 1000 110s'
	'clock_activity clk isp 0 110s 95s 95s' 'active_residency clk isp 1000 95s 95s')

# figure SUBJECT NAME OPTION...
figure() {
	socstat show --format tsv "${@:3}" | awk -F '\t' -v s="$1" -v f="$2" '$1 == s && $2 == f { print $4 }'
}

@test "a steady clk has figures; it has two series if it is on, and otherwise none" {
	board "$STEADY" 'clk dsp 2000 0 - 0 0 0' 'clk vpu 3000 - - 0 - 0' >now
	[[ $(figure clk/isp active --source now) = 1 && $(figure clk/isp mean --source now) = 1000 ]]
	[[ $(figure clk/dsp active --source now) = 0 && -z $(figure clk/vpu active --source now) ]]
	diff <(socstat metrics --source now | grep '^socstat_clock') - <<-EOF
		socstat_clock_rate_hertz{source="clk",clock="isp"} 1000
		socstat_clock_active{source="clk",clock="isp"} 1
	EOF
	socstat snapshot --source now >saved
	diff <(grep '^cl' now | sort) <(grep '^cl' saved | sort)
}

@test "a window over a clk's first event has only the window's time" {
	board "$STEADY" >earlier
	AGE=120 board "${GATED[@]}" >later
	[[ $(figure clk/isp active --source later --since earlier) = 0.25 ]]
	socstat snapshot --source later --since earlier >window
	has_line window 'residency clk isp 1000 20000000000'
}

@test "so has one in which only debugfs knew the clk, or only one reading could see it" {
	board 'clks_heard_since_ns 0' 'clk ddr - - - - - -' 'clk_debugfs ddr 0 - -' >earlier
	AGE=120 board 'clks_heard_since_ns 0' 'clock clk ddr hz - 0 15s 0 15s' 'clock_activity clk ddr 1 15s 15s 15s' \
		'clk bus - - - - - -' 'clk_debugfs bus 1 500 1' >later
	socstat snapshot --source later --since earlier >window
	has_line window 'clock_activity clk ddr 1 15000000000 15000000000 15000000000' \
		'clock_activity clk bus 1 20000000000 20000000000 20000000000' 'residency clk bus 500 20000000000'
}

@test "delta's reports add up to the totals that a clk gets at its first event" {
	for age in 50 100; do
		AGE=$age board "$STEADY" | socstat delta --state state --source -
	done >reports
	AGE=120 board "${GATED[@]}" | socstat delta --state state --source - >>reports
	[[ $(awk '$5 == "socstat_clock_active_seconds_total" { sum += $7 } END { print sum }' reports) = 95 ]]
}

@test "a clk that is not listed is unknown, unless debugfs listed them all" {
	board "$STEADY" 'clk dsp 2000 1 - 0 0 0' "$WHOLE" >baseline
	board "$STEADY" >blind
	board "$STEADY" "$WHOLE" >whole
	run -1 socstat check --baseline baseline --source blind 'clk/dsp active change < 10%'
	[[ $output == *'active has no value'*'NOTE The state is known for 1 of the 1 clks that socstat has found. Any others are unknown, not off.'* ]]
	socstat check --baseline baseline --source whole 'clk/dsp active change < 10%'
	socstat diff baseline blind >out
	says out 'B: The state is known for 1 of' 'No change.'
	socstat diff whole baseline | grep '^clk/dsp active .* only in B'
}

@test "diff lists a leak before the ancestors that it keeps on" {
	tree() { board "clk a 1 $1 - 0 0 0" "clk z 1 $1 a 0 0 0"; }
	[[ $(socstat diff --format json <(tree 0) <(tree 1) | jq -r '[.changes[].subject] | join(" ")') = 'clk/z clk/a' ]]
}

@test "left_enabled needs evidence" {
	blamed() {
		board "$@" | socstat why --source - --format json | jq -r '[.findings[] | .subject, .owner // empty] | join(" ")'
	}
	local on=('clock clk isp hz 1000 3 100s 0 0' 'clock_activity clk isp 1 100s 50s 50s')

	[[ $(blamed "$STEADY" 'clk_user isp platform cam 1' 'clk_users_suspended isp 1') = 'clk/isp cam' ]]
	[[ -z $(blamed "$STEADY") && -z $(blamed "$STEADY" 'clk_user isp platform cam 0') ]]
	[[ -z $(blamed "$STEADY" 'clk_user isp platform cam 1' 'clk_users_suspended isp 1' 'clk below 1 - isp 0 - 0') ]]
	[[ $(blamed "${on[@]}" 'clock_gate clk isp 50s 1 -') = clk/isp ]]
	[[ -z $(blamed "${on[@]}" 'clock_gate clk isp 0.99s 1 -') && -z $(blamed "${on[@]}" 'clock_gate clk isp 50s 0 -') ]]
	[[ -z $(blamed "${on[@]}" 'clock_gate clk isp 50s 1 -' 'clk isp 1000 1 - - - 1') ]]
	[[ -z $(blamed "${on[@]}" 'clock_gate clk isp 50s 1 -' 'clk isp 1000 1 - - - 0' 'clk_user isp platform cam 1') ]]
}

@test "clocks draws the clks that are on, and survives parents that make a loop" {
	board 'clk osc 24000000 1 - 0 0 0' 'clk uart 12000000 1 osc 0 0 0' 'clk_user uart amba serial 1' \
		'clk usb 1000 0 osc 0 0 0' 'clk x 1 1 y 0 0 0' 'clk y 1 1 x 0 0 0' "$WHOLE" >now
	socstat clocks --source now >out
	fits_a_terminal out
	says out 'osc 24 MHz on uart 12 MHz on serial x 1 Hz on y 1 Hz on 4 of 5 clks are on.'
	socstat clocks --all --source now | grep '^ usb .* off$'
}

@test "show has policies first, no table for a clk that follows one, and steady clks in a paragraph" {
	local records=() clock

	for clock in 'cpufreq policy0' 'clk armclk'; do
		records+=("clock $clock hz 1000000000 40 100s 0 0" "residency $clock 1000000000 60s"
			"residency $clock 2000000000 40s")
	done
	board "${records[@]}" "$(seq -f 'clk c%g 1000 1 - 0 0 0' 400)" "$WHOLE" | socstat --source - >out
	fits_a_terminal out
	says out 'cpufreq/policy0 mean' '40.000 s clk/armclk mean 1400 MHz follows cpufreq/policy0 Steady clks: 400 on, 0 off' \
		'and 388 more.'
	(($(wc -l <out) < 15))
}

@test "a switch is advised only while it is off, with a command on a line of its own" {
	board 'status cgroups off x' 'status cpu-idle off x' 'status clk-enable off x' | socstat why --source - >out
	has_line out '    echo 1 | sudo tee /sys/module/socstat/parameters/activity' \
		'    echo 1 | sudo tee /sys/module/socstat/parameters/cgroups'
	board 'status cgroups working x' 'status cpu-idle working x' 'status clk-enable working x' |
		socstat why --source - >out
	run ! grep 'activity\|cgroups' out
}
