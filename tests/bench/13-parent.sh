#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# Instructions added to one clk_set_parent(), by socstat and by ftrace in one boot.
set -euo pipefail

# shellcheck disable=SC2016 # the guest expands it
"$(dirname "$0")/../board/board" --icount --cpus 1 -c '
	modprobe board_clocks keep_truth=0
	modprobe -a board_script board_bench
	cost() {
		echo parent >/sys/kernel/debug/board_bench
		echo "$1 $2 $(cat /sys/module/board_bench/parameters/ns)"
	}
	cost nothing 0
	for others in 1 500; do
		modprobe socstat
		echo "rate $others 2" >/sys/kernel/debug/board_bench
		# The mux and the two clocks below it follow this one.
		echo "rate pll_a $((600000000 + others))" >/sys/kernel/debug/board_script
		cost socstat $others
		[ -d /sys/kernel/socstat/clock/clk/quarter ]
		rmmod socstat
	done
	echo 1 >/sys/kernel/tracing/events/clk/clk_set_parent_complete/enable
	cost ftrace 0
' | awk '
	BEGIN { printf "%-14s %12s %13s\n", "Attached", "Other clocks", "Instructions" }
	$1 == "nothing" { bare = $3; next }
	{
		added[$1, $2] = $3 - bare
		printf "%-14s %12s %13s\n", $1, $2 ? $2 : "", "+" added[$1, $2]
	}
	END {
		print "With nothing attached the call takes " bare ". Cache misses and barriers are not counted."
		met = added["socstat", 1] > 0 && added["socstat", 500] <= 1.15 * added["socstat", 1]
		print (met ? "met:    " : "MISSED: ") "within 15% of that with 500 other clocks"
		exit !met
	}'
