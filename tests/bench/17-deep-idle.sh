#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# Instructions that the CPU events add to each deep idle, beside the state's own latency.
# shellcheck disable=SC2016 # the guest and awk expand their scripts
set -euo pipefail
# shellcheck source=tests/lib/bench.bash
. "$(dirname "$0")/../lib/bench.bash"

tests/board/board --icount --cpus 1 -c '
	modprobe -a board_clocks board_bench
	cost() {
		echo deep >/sys/kernel/debug/board_bench
		echo "$1 $(cat /sys/module/board_bench/parameters/ns)"
	}

	cost nothing
	modprobe socstat
	grep -q "^cpu_counter 0 instructions" /dev/socstat
	cost default
	for events in none instructions hwcpipe; do
		echo $events >/sys/module/socstat/parameters/cpu_events
		cost $events
	done
' | judge '
	BEGIN { printf "%-14s %13s\n", "cpu_events", "Instructions" }
	$1 == "nothing" { bare = $2; printf "%-14s %13s\n", "No socstat", bare; next }
	{
		added[$1] = $2 - bare
		printf "%-14s %13s\n", $1, "+" added[$1]
	}
	END {
		# The device tree of the RK3588 gives 100 us to enter such a state, and 120 to leave it.
		bar(added["default"] > 0 && added["default"] <= 2200, "at most 1% of 220 us, at one instruction a nanosecond")
		guard("the default", added["default"], 1300)
	}'
