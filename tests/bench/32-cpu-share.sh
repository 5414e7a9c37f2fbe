#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# The share of one CPU that the module, the server and the recorder take together, on a busy board
# that is scraped every 15 s. The CPU's own counter has every instruction, so the share is what they
# add to the same work without them. The peer is node_exporter, with ftrace recording the events.
# shellcheck disable=SC2016 # the guest and awk expand their scripts
set -euo pipefail
# shellcheck source=tests/lib/bench.bash
. "$(dirname "$0")/../lib/bench.bash"

on_ordinary_board '
	modprobe cpufreq_powersave
	echo powersave >/sys/devices/system/cpu/cpufreq/policy0/scaling_governor
	mkdir $cgroups/one $cgroups/two
	# Two services wake 500 times a second each. The client scrapes, or tries to, in every case.
	measure() {
		in_cgroup /one holder one 62 poll 500 &
		work=$!
		in_cgroup /two holder two 62 poll 499 &
		work="$work $!"
		for _ in 1 2 3 4; do sleep 14; scrape 2>/dev/null || true; sleep 1; done &
		work="$work $!"
		echo "busy 60" >/sys/kernel/debug/board_bench
		wait $work
		echo $1 $(cat /sys/module/board_bench/parameters/ns)
	}

	measure nothing
	load_socstat
	measure module
	serve socstat socstat serve --record /tmp/recording
	measure all
	kill $server
	wait
	socstat check --source /tmp/recording "cgroup/one CPU load > 0%" >/dev/null
	rmmod socstat
	cd /sys/kernel/tracing/events
	for event in clk/clk_set_rate_complete clk/clk_enable_complete clk/clk_disable_complete power/cpu_frequency \
		power/cpu_idle rpm/rpm_resume rpm/rpm_suspend irq/irq_handler_entry irq/irq_handler_exit timer/hrtimer_expire_entry \
		sched/sched_waking sched/sched_switch; do
		echo 1 >$event/enable
	done
	serve node_exporter prometheus-node-exporter
	measure peer
	kill $server
	wait
' --append maxcpus=1 | judge '
	$1 == "nothing" { bare = $2; next }
	{ percent[$1] = ($2 - bare) / 1e7 }
	END {
		print "Of a CPU that runs 10^9 instructions a second:"
		printf "%-46s %.2f%%\n", "The work itself", bare / 1e7
		printf "%-46s %.2f%%\n", "The module", percent["module"]
		printf "%-46s %.2f%%\n", "The module, the server and the recorder", percent["all"]
		printf "%-46s %.2f%%\n", "node_exporter, and ftrace with nothing reading", percent["peer"]
		bar(percent["all"] > 0 && percent["all"] <= 0.1, "the aim of 0.1%")
		guard("the percentage", percent["all"], 0.33)
	}'
