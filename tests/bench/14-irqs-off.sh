#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# The longest stretch with interrupts off during a read, beside that of a read of
# the kernel's own. The board has 500 clocks of 64 rates, and a device tree of over
# 1,000 nodes. The best of several rounds is the one that no tick fell in.
# shellcheck disable=SC2016 # the guest and awk expand their scripts
set -euo pipefail
# shellcheck source=tests/lib/bench.bash
. "$(dirname "$0")/../lib/bench.bash"

tree=$(mktemp)
trap 'rm "$tree"' EXIT
printf '/ { padding { %s }; };\n' "$(printf 'node%d { compatible = "socstat,padding"; };\n' {1..1000})" >"$tree"

tests/board/board --icount --cpus 1 --dts "$tree" -c '
	modprobe board_clocks keep_truth=0
	modprobe -a board_bench board_irqs_off cpufreq-dt
	modprobe socstat
	for _ in 1 2 3 4; do
		echo "rate 500 64" >/sys/kernel/debug/board_bench
	done
	sleep 1
	for file in /sys/devices/system/cpu/cpufreq/policy0/stats/time_in_state /sys/kernel/socstat/status \
		/sys/kernel/socstat/clock/clk/aclk_bench000/residency_ns /sys/kernel/socstat/cpu/cpu0/cycles /dev/socstat; do
		for _ in 1 2 3 4 5; do
			usleep 100000
			{
				echo start >&3
				read -r _
				echo stop >&3
			} <$file 3>/sys/kernel/debug/board_irqs_off
			echo "${file##*/} $(cat /sys/module/board_irqs_off/parameters/ns)"
		done
	done
' | judge '
	!($1 in best) { files[++count] = $1; best[$1] = $2 }
	$2 < best[$1] { best[$1] = $2 }
	END {
		printf "%-16s %s\n", "A read of", "Longest with interrupts off, in instructions"
		for (i = 1; i <= count; i++) {
			printf "%-16s %d\n", files[i], best[files[i]]
			if (i > 1 && best[files[i]] > longest)
				longest = best[files[i]]
		}
		print "The first is cpufreq. Each includes entering the interrupt, and may be up to 2,000 too low."
		bar(count == 5 && longest > 0 && longest <= 10000, "at most 10,000 instructions")
		guard("the longest", longest, 10000)
	}'
