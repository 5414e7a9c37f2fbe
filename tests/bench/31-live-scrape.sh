#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# Instructions of one scrape of an ordinary board, beside node_exporter's default collectors in the
# same boot.
# shellcheck disable=SC2016 # the guest and awk expand their scripts
set -euo pipefail
# shellcheck source=tests/lib/bench.bash
. "$(dirname "$0")/../lib/bench.bash"

on_ordinary_board '
	# The CPUs share one count of instructions, so leave the second one idle.
	taskset -p 1 $$ >/dev/null
	load_socstat
	measure() {
		serve "$@"
		total=0
		for _ in $(seq 10); do
			sleep 14
			start=$(usage_ns /$1)
			scrape
			sleep 1
			total=$((total + $(usage_ns /$1) - start))
		done
		echo $1 $(grep -vc "^#" /tmp/scrape) $((total / 10)) $(awk "/^VmHWM:/ { print \$2 }" /proc/$server/status)
		kill $server
		wait
	}

	measure socstat socstat serve
	for family in clock_residency gpu_ cgroup_ thermal_ cpu_idle wakeup_ device_ cpu_wakeups; do
		grep -q "^socstat_$family" /tmp/scrape || { echo "no socstat_$family" >&2 && false; }
	done
	measure node_exporter prometheus-node-exporter
' | judge '
	BEGIN { printf "%-14s %7s %13s %9s\n", "Server", "Series", "Instructions", "Peak KiB" }
	{
		cost[$1] = $3
		printf "%-14s %7d %13d %9d\n", $1, $2, $3, $4
	}
	END {
		part("the mean of ten scrapes, 15 s apart", cost["socstat"], cost["node_exporter"], 15, "node_exporter")
		guard("a scrape", cost["socstat"], 8e6)
	}'
