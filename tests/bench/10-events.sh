#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# Instructions added to each event of a clock, a CPU or a device, by socstat with its defaults and by
# ftrace recording the same tracepoints, in one boot. board_bench.c says what each event is.
# shellcheck disable=SC2016 # the guest and awk expand their scripts
set -euo pipefail
# shellcheck source=tests/lib/bench.bash
. "$(dirname "$0")/../lib/bench.bash"

tests/board/board --icount --cpus 1 -c '
	modprobe board_clocks keep_truth=0
	modprobe -a board_script board_bench cpufreq_powersave cpufreq-dt board_devfreq
	echo powersave >/sys/devices/system/cpu/cpufreq/policy0/scaling_governor
	cost() {
		echo "$2" >/sys/kernel/debug/board_bench
		echo "$1 $(echo "$2" | tr " " -) $(cat /sys/module/board_bench/parameters/ns)"
	}
	costs() {
		# The mux and the two clocks below it follow this one.
		echo "rate pll_a $((600000000 + $2))" >/sys/kernel/debug/board_script
		for event in "rate 1 2" parent gate cpufreq idle wake latency get get-held resume kernel-resume "rate 400 2"; do
			cost $1 "$event"
		done
	}

	costs nothing 1
	modprobe socstat cpu_events=none
	costs socstat 2
	for record in "clock_activity clk aclk_bench000 0" "clock_activity cpufreq policy0 1" "clock clk quarter" \
		"clock cpufreq policy0 hz [0-9]* 10... " "cpu_latency board_bench" "cpu_wake / .* cgroup" "clock clk aclk_bench399"; do
		grep -q "^$record" /dev/socstat || { echo "socstat has no $record" >&2 && false; }
	done
	rmmod socstat
	cd /sys/kernel/tracing/events
	for event in clk/clk_set_rate_complete clk/clk_set_parent_complete clk/clk_enable_complete clk/clk_disable_complete \
		power/cpu_frequency power/cpu_idle power/pm_qos_update_target rpm/rpm_resume rpm/rpm_usage rpm/rpm_idle \
		rpm/rpm_suspend irq/irq_handler_entry irq/irq_handler_exit timer/hrtimer_expire_entry sched/sched_waking \
		sched/sched_switch; do
		echo 1 >$event/enable
	done
	costs ftrace 3
' | judge '
	$1 == "nothing" { bare[$2] = $3; events[++count] = $2; next }
	{ added[$1, $2] = $3 - bare[$2] }
	function row(event, divisor, most) {
		if (divisor)
			part(event, added["socstat", event], added["ftrace", event], divisor, "ftrace")
		guard(event, added["socstat", event], most)
	}
	END {
		printf "%-14s %8s %8s %8s\n", "Event", "Alone", "socstat", "ftrace"
		for (i = 1; i <= count; i++)
			printf "%-14s %8d %+8d %+8d\n", events[i], bare[events[i]], added["socstat", events[i]], added["ftrace", events[i]]
		row("rate-1-2", 2, 360)
		row("rate-400-2", 2, 360)
		row("parent", 0, 950)
		row("gate", 4, 195)
		row("cpufreq", 3, 930)
		row("idle", 4, 195)
		row("wake", 3, 800)
		row("latency", 3, 285)
		row("get", 3, 280)
		row("get-held", 3, 130)
		row("resume", 3, 340)
		row("kernel-resume", 3, 365)
	}'
