#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# Instructions of one scrape of an ordinary board, beside node_exporter's default
# collectors in the same boot. Under --icount a nanosecond is an instruction. Each
# server has a cgroup, whose CPU time includes its children and its system calls.
set -euo pipefail
# shellcheck source=scripts/lib/common.sh
. "$(dirname "$0")/../../scripts/lib/common.sh"
# shellcheck source=scripts/lib/debian.sh
. "$TOP/scripts/lib/debian.sh"
cd "$TOP"

# The guest has no libc.
fetch_peer() {
	debian_unpack "$1/deb" bookworm arm64 prometheus-node-exporter libc6
	mkdir "$1/bin" "$1/lib"
	cp "$1/deb/usr/bin/prometheus-node-exporter" "$1/bin"
	cp "$1"/deb/lib/aarch64-linux-gnu/{ld-linux-aarch64.so.1,libc.so.6} "$1/lib"
	rm -r "$1/deb"
}

peer=$CACHE/node-exporter-arm64
cached "$peer" fetch_peer

# shellcheck disable=SC2016 # the guest expands it
tests/board/board --icount --dts tests/board/dts/mali.dts --dts tests/board/dts/causes.dts \
	--add "$peer/bin" --add "$peer/lib" -c '
	. /etc/cgroups.sh
	# The CPUs share one count of instructions, so leave the second one idle.
	taskset -p 1 $$ >/dev/null
	modprobe -a board_clocks board_bench cpufreq-dt governor_simpleondemand board_devfreq
	modprobe -a board_mali board_thermal board_wakeup panfrost
	modprobe socstat
	echo "rate 40 7" >/sys/kernel/debug/board_bench

	scrape() { wget -q -O /tmp/scrape 127.0.0.1:9998/metrics; }
	measure() {
		name=$1 total=0
		shift
		mkdir $cgroups/$name
		in_cgroup /$name "$@" --web.listen-address=127.0.0.1:9998 >/tmp/log 2>&1 &
		until scrape 2>/dev/null; do
			kill -0 $! || { cat /tmp/log >&2 && false; }
			sleep 1
		done
		for _ in $(seq 10); do
			sleep 14
			start=$(usage_ns /$name)
			scrape
			sleep 1
			total=$((total + $(usage_ns /$name) - start))
		done
		server=$(sort -n $cgroups/$name/cgroup.procs | head -n 1)
		echo $name $(grep -vc "^#" /tmp/scrape) $((total / 10)) \
			$(awk "/^VmHWM:/ { print \$2 }" /proc/$server/status)
		kill $server
		wait
	}

	measure socstat socstat serve
	for family in clock_residency gpu_ cgroup_ thermal_ cpu_idle wakeup_; do
		grep -q "^socstat_$family" /tmp/scrape || { echo "no socstat_$family" >&2 && false; }
	done
	measure node_exporter prometheus-node-exporter
' | awk '
	BEGIN { printf "%-14s %7s %13s %9s\n", "Server", "Series", "Instructions", "Peak KiB" }
	{
		cost[$1] = $3
		printf "%-14s %7d %13d %9d\n", $1, $2, $3, $4
	}
	END {
		if (!cost["socstat"] || !cost["node_exporter"])
			exit 1
		ratio = cost["node_exporter"] / cost["socstat"]
		print "The mean of ten scrapes, 15 s apart. Cache misses and barriers are not counted."
		printf "%s1/%.1f of node_exporter; at most 1/15\n", (ratio >= 15 ? "met:    " : "MISSED: "), ratio
		exit ratio < 15
	}'
