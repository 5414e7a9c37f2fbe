#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# A gate against a baseline, with the rules of docs/scripts.md.

load ../lib/clocks

setup_file() {
	# shellcheck disable=SC2016 # they are Markdown's backquotes
	sed -n '/^# socstat.rules/,/^`/{/^`/!p}' "$TOP/docs/scripts.md" |
		sed 's/aclk_/[dp]/' >"$BATS_FILE_TMPDIR/gate.rules"
	board_start --kernel 6.12 --icount=4 --add "$BATS_FILE_TMPDIR/gate.rules"
	on_board <<-'EOF'
		modprobe -a board_clocks board_script cpufreq-dt
		echo schedutil | tee /sys/devices/system/cpu/cpufreq/policy*/scaling_governor >/dev/null
		reload
		script 'enable dial' 'disable dial'
		cp "$(find / -xdev -name gate.rules)" /tmp/rules
		socstat stat --repeat 5 --save /tmp/baseline -- taskset 2 duty-cycle 90 400 2>/dev/null
	EOF
}
teardown_file() { board_stop; }
all_need device-tree

gate() { guest 'socstat check --rules /tmp/rules --baseline /tmp/baseline --repeat 3 -- taskset 2 duty-cycle 90 400'; }

@test "ten runs of the same build pass" {
	for _ in $(seq 10); do gate; done
}

@test "a build with a lowered cap fails" {
	local limit=/sys/devices/system/cpu/cpufreq/policy1/scaling_max_freq

	guest "echo 1008000 >$limit"
	run gate
	guest "echo 2400000 >$limit"
	echo "$output"
	[[ $status = 1 && $output == *'FAIL cpufreq/policy1 capped is 100.0%'* ]]
}

@test "a build with a clock left enabled fails, though the baseline never saw that clock" {
	on_board <<<"script 'enable pll_b'"
	run gate
	echo "$output"
	[[ $status = 1 && $output == *'FAIL clk/pll_b active is 100.0%'*', 1 failed'* ]]
}
