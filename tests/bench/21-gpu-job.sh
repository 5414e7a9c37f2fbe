#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# Instructions added to the three events of a GPU job, beside ftrace in one boot.
set -euo pipefail

# shellcheck disable=SC2016 # the guest expands it
"$(dirname "$0")/../board/board" --icount --cpus 1 --dts "$(dirname "$0")/../board/dts/mali.dts" -c '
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
' | awk '
	BEGIN { printf "%-14s %13s\n", "Attached", "Instructions" }
	$1 == "nothing" { bare = $2; next }
	{ printf "%-14s %+13d\n", $1, added[$1] = $2 - bare }
	END {
		print "With nothing attached a job takes " bare ". Cache misses and barriers are not counted."
		met = added["socstat"] > 0 && 3 * added["socstat"] <= added["ftrace"]
		print (met ? "met:    " : "MISSED: ") "at most a third of ftrace"
		exit !met
	}'
