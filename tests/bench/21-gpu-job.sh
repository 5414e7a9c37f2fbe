#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# Instructions added to the three events of a GPU job, beside ftrace in one boot.
# shellcheck disable=SC2016 # the guest and awk expand their scripts
set -euo pipefail
# shellcheck source=tests/lib/bench.bash
. "$(dirname "$0")/../lib/bench.bash"

tests/board/board --icount --cpus 1 --dts tests/board/dts/mali.dts -c '
	modprobe board_panthor
	cost() {
		echo "burst 500" | tee /sys/kernel/debug/board_panthor >/dev/null
		echo "$1 $(cat /sys/module/board_panthor/parameters/ns)"
	}

	cost nothing
	modprobe socstat cpu_events=none
	cost socstat
	grep -q "^gpu_client mali0 tee / [0-9]* [1-9]" /dev/socstat
	rmmod socstat
	cd /sys/kernel/tracing/events/gpu_scheduler
	echo 1 | tee drm_sched_job/enable drm_run_job/enable drm_sched_process_job/enable >/dev/null
	cost ftrace
' | judge '
	BEGIN { printf "%-14s %13s\n", "Attached", "Instructions" }
	$1 == "nothing" { bare = $2; next }
	{ printf "%-14s %+13d\n", $1, added[$1] = $2 - bare }
	END {
		print "With nothing attached a job takes " bare ". Cache misses and barriers are not counted."
		part("a job", added["socstat"], added["ftrace"], 3, "ftrace")
		guard("a job", added["socstat"], 1500)
	}'
