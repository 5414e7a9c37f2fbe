#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# Instructions added to an enable event and to an idle event, beside ftrace in one boot.
set -euo pipefail

# shellcheck disable=SC2016 # the guest expands it
"$(dirname "$0")/../board/board" --icount --cpus 1 -c '
	modprobe board_clocks keep_truth=0
	modprobe -a board_bench cpufreq_powersave cpufreq-dt
	echo powersave >/sys/devices/system/cpu/cpufreq/policy0/scaling_governor
	costs() {
		for event in gate idle; do
			echo $event >/sys/kernel/debug/board_bench
			echo "$1 $event $(cat /sys/module/board_bench/parameters/ns)"
		done
	}

	costs nothing
	modprobe socstat
	costs socstat
	grep -q "^clock_activity clk aclk_bench000 0" /dev/socstat
	grep -q "^clock_activity cpufreq policy0 1" /dev/socstat
	rmmod socstat
	cd /sys/kernel/tracing/events
	echo 1 | tee clk/clk_enable_complete/enable clk/clk_disable_complete/enable \
		power/cpu_idle/enable >/dev/null
	costs ftrace
' | awk '
	BEGIN { printf "%-14s %-6s %13s\n", "Attached", "Event", "Instructions" }
	$1 == "nothing" { bare[$2] = $3; next }
	{
		added[$1, $2] = $3 - bare[$2]
		printf "%-14s %-6s %13s\n", $1, $2, "+" added[$1, $2]
	}
	END {
		for (event in bare) {
			met = added["socstat", event] > 0 && 4 * added["socstat", event] <= added["ftrace", event]
			print (met ? "met:    " : "MISSED: ") event ": at most a quarter of ftrace"
			missed += !met
		}
		exit missed
	}'
