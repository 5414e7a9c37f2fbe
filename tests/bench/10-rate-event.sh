#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# Instructions added to one clk_set_rate(), by socstat and its peers in one boot.
set -euo pipefail

# shellcheck disable=SC2016 # the guest expands it
"$(dirname "$0")/../board/board" --icount --cpus 1 -c '
	modprobe board_clocks keep_truth=0
	modprobe board_bench
	event=/sys/kernel/tracing/events/clk/clk_set_rate_complete
	cost() {
		echo "rate $2 $3" >/sys/kernel/debug/board_bench
		echo "$1 $2 $3 $(cat /sys/module/board_bench/parameters/ns)"
	}

	for shape in "1 2" "500 2" "1 64"; do
		cost nothing $shape
		modprobe socstat
		cost socstat $shape
		[ "$shape" != "500 2" ] || [ "$(ls /sys/kernel/socstat/clock/clk | wc -l)" = 500 ]
		rmmod socstat
	done
	modprobe socstat activity=0 cgroups=0
	cost all-off 1 2
	rmmod socstat
	echo 1 >$event/enable
	cost ftrace 1 2
	echo 0 >$event/enable
	echo hist:keys=name,rate >$event/trigger
	cost hist-trigger 1 2
' | awk '
	BEGIN { printf "%-14s %6s %6s %13s\n", "Attached", "Clocks", "Rates", "Instructions" }
	$1 == "nothing" { bare[$2, $3] = $4; next }
	{
		added[$1, $2, $3] = $4 - bare[$2, $3]
		printf "%-14s %6d %6d %13s\n", $1, $2, $3, "+" added[$1, $2, $3]
	}
	function bar(met, text) {
		print (met ? "met:    " : "MISSED: ") text
		missed += !met
	}
	END {
		ours = added["socstat", 1, 2]
		print "With nothing attached the call takes " bare[1, 2] ". Cache misses and barriers are not counted."
		bar(ours > 0 && 2 * ours <= added["ftrace", 1, 2], "at most half of ftrace")
		bar(added["socstat", 500, 2] <= 1.15 * ours, "within 15% of that with 500 clocks")
		bar(added["socstat", 1, 64] <= 1.15 * ours, "within 15% of that with 64 rates")
		exit missed
	}'
