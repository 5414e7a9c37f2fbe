#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# socstat linked into the CFI kernel through its Kconfig entry.

load ../lib/clocks

setup_file() {
	board_start --kernel builtin --icount --dts "$TOP/tests/board/dts/mali.dts" \
		--add "$TOP/tests/lib/mali-guest.sh" \
		--append 'socstat.gid=900 socstat.exclude=pll_b socstat.cpu_events=cycles,migrations'
}
teardown_file() { board_stop; }

@test "it counts from boot, with its parameters from the command line" {
	on_board <<-'EOF'
		expect "$(grep -c socstat /proc/modules)" 0
		su watcher -c 'cat /dev/socstat' >/tmp/snapshot
		expect "$(sed -n '1p; $p' /tmp/snapshot | xargs)" 'socstat 1 end'
		expect "$(awk '$1 == "cpu_counter" && $2 == 1 { print $3 }' /tmp/snapshot | xargs)" 'cycles migrations'
		[ "$(cat $socstat/cpu/cpu1/cycles)" -gt 0 ]
		expect "$(grep -c '^status [^ ]* failed' /tmp/snapshot)" 0
		socstat metrics | grep '^socstat_up 1'
	EOF
}

@test "it follows the clocks of drivers that load later" {
	on_board <<-'EOF'
		modprobe -a board_clocks board_script cpufreq-dt board_devfreq
		script 'rate pll_b 5' 'rate dial 1000' 'sleep 300000' 'rate dial 2000'
		await clk/dial
		near "$(ns_at clk/dial 1000)" "$(truth_at dial 1000)" 0.1%
		expect "$(growing devfreq/board-memory)" 400000000
		await cpufreq/policy1
		[ ! -e $clock/clk/pll_b ]
	EOF
}

@test "it counts a GPU whose driver is a module" {
	# shellcheck disable=SC2016 # the guest expands it
	guest '. /mali-guest.sh
		modprobe board_clocks
		start_gpu
		mali-profiler enable "$(work 1000000)" dump=2
		all_counted
		exporter_is_exact 16 6 10 18 4 26 27 29 42 33 48 32 47'
}
