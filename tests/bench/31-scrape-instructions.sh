#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# Instructions of a whole scrape on the virtual board: the server, the module,
# and the rest of the kernel on the server's behalf. Under --icount a task's
# nanoseconds are its instructions.
set -euo pipefail

# shellcheck disable=SC2016 # the guest expands it
"$(dirname "$0")/../board/board" --icount --cpus 1 -c '
	modprobe -a board_clocks board_bench socstat
	socstat serve >/dev/null 2>&1 &
	server=$!
	scrape() { wget -q -O /tmp/scrape 127.0.0.1:9998/metrics; }
	ran() { cut -d " " -f 1 /proc/$server/schedstat; }
	until scrape 2>/dev/null; do sleep 0.1; done

	for clocks in 94 470; do
		echo "rate $clocks 8" >/sys/kernel/debug/board_bench
		echo "rate $clocks 8" >/sys/kernel/debug/board_bench
		scrape
		start=$(ran)
		for _ in 1 2 3 4; do
			# So that no scrape shares a refresh of the CPU counters.
			sleep 0.2
			scrape
		done
		sleep 0.2
		echo "$(grep -vc "^#" /tmp/scrape) $((($(ran) - start) / 4))"
	done
	kill $server
	wait
' | awk '
	BEGIN { printf "%7s %13s %11s\n", "Series", "Instructions", "Per series" }
	{
		each[NR] = $2 / $1
		printf "%7d %13d %11.0f\n", $1, $2, each[NR]
	}
	END {
		met = NR == 2 && each[2] > 0 && each[1] <= 2200 && each[2] <= 1800
		print "The kernel is included. Cache misses and barriers are not counted."
		print (met ? "met:    " : "MISSED: ") "at most 2,200 a series, and 1,800 in the larger scrape; the goal is 1,600"
		exit !met
	}'
