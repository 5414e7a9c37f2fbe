#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# Instructions added to runtime PM, to a wake-up and to a latency request, beside ftrace in one boot.
set -euo pipefail

# shellcheck disable=SC2016 # the guest expands it
"$(dirname "$0")/../board/board" --icount --cpus 1 -c '
	modprobe -a board_clocks board_bench cpufreq_powersave cpufreq-dt board_devfreq
	echo powersave >/sys/devices/system/cpu/cpufreq/policy0/scaling_governor
	costs() {
		for event in get get-held resume kernel-resume wake latency; do
			echo $event >/sys/kernel/debug/board_bench
			echo "$1 $event $(cat /sys/module/board_bench/parameters/ns)"
		done
	}

	costs nothing
	modprobe socstat cpu_events=none
	costs socstat
	grep -q "^cpu_latency board_bench" /dev/socstat
	grep -q "^cpu_wake / .* cgroup" /dev/socstat
	rmmod socstat
	# The events that socstat attaches to.
	cd /sys/kernel/tracing/events
	for event in rpm/rpm_resume rpm/rpm_usage rpm/rpm_idle rpm/rpm_suspend power/cpu_idle \
		irq/irq_handler_entry timer/hrtimer_expire_entry sched/sched_waking sched/sched_switch \
		power/pm_qos_update_target; do
		echo 1 >$event/enable
	done
	costs ftrace
' | awk '
	BEGIN { printf "%-14s %8s %8s %8s\n", "Event", "Alone", "socstat", "ftrace" }
	$1 == "nothing" { bare[$2] = $3; events[++count] = $2; next }
	{ added[$1, $2] = $3 - bare[$2] }
	END {
		for (i = 1; i <= count; i++) {
			event = events[i]
			met = added["socstat", event] > 0 && 3 * added["socstat", event] <= added["ftrace", event]
			printf "%-14s %8d %8s %8s  %s at most a third of ftrace\n", event, bare[event],
				"+" added["socstat", event], "+" added["ftrace", event], met ? "met:" : "MISSED:"
			missed += !met
		}
		exit missed
	}'
