#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# Instructions added to a switch between two cgroups, beside ftrace in one boot; and
# the memory that 8 CPUs take.
# shellcheck disable=SC2016 # the guest and awk expand their scripts
set -euo pipefail
# shellcheck source=tests/lib/bench.bash
. "$(dirname "$0")/../lib/bench.bash"

{
	tests/board/board --icount --cpus 1 -c '
		. /etc/cgroups.sh
		modprobe board_clocks keep_truth=0
		modprobe -a cpufreq_powersave cpufreq-dt
		echo powersave >/sys/devices/system/cpu/cpufreq/policy0/scaling_governor
		cd $cgroups
		cost() { echo "$1 $(ls -d */ | wc -l) $(switch-cost 1 "$2")"; }

		mkdir $(seq 10)
		cost nothing 10
		modprobe socstat cgroups=0 cpu_events=none max_cgroups=1024
		cost cgroups=0 10
		echo 1 >/sys/module/socstat/parameters/cgroups
		cost cgroups=1 10
		mkdir $(seq 11 1000)
		cost cgroups=1 1000
		[ "$(cgroup_total /1 4)" -gt 0 ]
		rmmod socstat
		echo 1 >/sys/kernel/tracing/events/sched/sched_switch/enable
		cost ftrace 10'
	tests/board/board --icount --cpus 8 -c '
		. /etc/cgroups.sh
		modprobe -a board_clocks cpufreq-dt
		modprobe socstat cgroups=0
		(cd $cgroups && mkdir $(seq 256))
		used() { awk "/^VmallocUsed/ { print \$2 }" /proc/meminfo; }
		before=$(used)
		echo 1 >/sys/module/socstat/parameters/cgroups
		echo memory $(($(used) - before))'
} | judge '
	BEGIN { printf "%-12s %8s %13s\n", "Attached", "Cgroups", "Instructions" }
	$1 == "nothing" { bare = $3; next }
	$1 == "memory" { kib = $2; next }
	{
		added[$1, $2] = $3 - bare
		printf "%-12s %8d %+13d\n", $1, $2, $3 - bare
	}
	END {
		few = added["cgroups=1", 10]
		print "With nothing attached a switch, with its read and write, takes " bare "."
		part("a switch", few, added["ftrace", 1000], 3, "ftrace")
		bar(kib > 0 && kib <= 1024, "8 CPUs and 256 cgroups take " kib " KiB; at most 1 MiB")
		guard("a switch", few, 260)
		guard("a switch among 1,000 cgroups", added["cgroups=1", 1000], few + 15)
	}'
