#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# All of the module's memory, beside that of ftrace's buffer as it comes. Slab memory is
# counted in objects, in the caches that socstat and sysfs use.
# shellcheck disable=SC2016 # the guest and awk expand their scripts
set -euo pipefail
# shellcheck source=tests/lib/bench.bash
. "$(dirname "$0")/../lib/bench.bash"

tests/board/board --icount -c '
	modprobe board_clocks keep_truth=0
	modprobe -a board_bench cpufreq-dt
	slab() {
		for _ in 1 2; do
			echo 3 >/proc/sys/vm/drop_caches
			sleep 2
			for cache in /sys/kernel/slab/*; do
				[ -L $cache ] || echo 1 >$cache/shrink
			done
		done
		awk "/^(kernfs_node|radix_tree_node|kmalloc-[0-9]|perf_event|socstat)/ { bytes += \$2 * \$4 } END { print bytes }" /proc/slabinfo
	}
	measure() {
		before=$(slab)
		modprobe socstat $4
		[ $1 = 0 ] || echo "rate $1 $2" >/sys/kernel/debug/board_bench
		echo $1 $2 $3 $(($(slab) - before)) \
			$(awk "/^socstat / { print \$2 }" /proc/modules) \
			$(awk "/ \[socstat\] pages=/ { n += \$2 - 4096 } END { print n }" /proc/vmallocinfo)
		[ $(ls /sys/kernel/socstat/clock/clk | wc -l) -ge $1 ]
		rmmod socstat
	}

	# The first load leaves some memory with the kernel for good.
	measure 40 7 default >/dev/null
	measure 40 7 default
	measure 40 7 all-off "activity=0 cgroups=0 devices=0 wakeups=0"
	echo 1 >/sys/kernel/tracing/events/clk/clk_set_rate_complete/enable
	echo ftrace $(cat /sys/kernel/tracing/buffer_total_size_kb)
' | judge '
	BEGIN { printf "%-9s %6s %6s %6s %7s %16s %7s\n", "Settings", "Clks", "Rates", "Code", "Tables", "sysfs and slab", "In all" }
	$1 == "ftrace" { ftrace = $2; next }
	{
		all[$1, $2, $3] = ($4 + $5 + $6) / 1024
		printf "%-9s %6d %6d %6d %7d %16d %7d\n", $3, $1, $2, $5 / 1024, $6 / 1024, $4 / 1024, all[$1, $2, $3]
	}
	END {
		print "In KiB. The buffer of ftrace takes " ftrace " on these two CPUs."
		bar(all[40, 7, "default"] > 0 && all[40, 7, "default"] <= 1.5 * 1024, "at most 1.5 MiB")
		guard("the memory in KiB", all[40, 7, "default"], 1650)
	}'
