#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Do no harm, when a load goes wrong.

load ../lib/stress

setup_file() { board_start --kernel debug "${STRESS_BOARD[@]}"; }
teardown_file() { board_stop; }

@test "a failure at any allocation of a load leaves nothing behind" {
	stress <<-EOF
		without socstat
		modprobe -a board_clocks governor_simpleondemand cpufreq-dt board_devfreq board_mali panfrost
		# Not the node: clk_notifier_register() itself BUGs if memory runs out.
		echo none >/sys/devices/platform/socstat/driver_override
		echo 0 >\$cpus/cpu1/online # each load is then far quicker
		with_faults failing-load /lib/modules/*/socstat.ko activity=1 \
			$((SEED % FAULT_STEP + 1)) $FAULT_STEP >/tmp/outcome
		cat /tmp/outcome
		grep -q '[1-9]' /tmp/outcome
	EOF
}

@test "junk in any parameter is refused or harmless" {
	stress <<-EOF
		modprobe board_script
		for _ in \$(seq $JUNK_ROUNDS); do
			load_with_junk
		done
	EOF
}
