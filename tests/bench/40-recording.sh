#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# What a sample costs, beside sar's collector on this machine, and what a window costs to read.
# shellcheck disable=SC2016 # awk expands its script
set -euo pipefail
# shellcheck source=tests/lib/bench-recording.bash
. "$(dirname "$0")/../lib/bench-recording.bash"

# cost COMMAND...: prints its CPU time in ms, and its peak memory in KiB.
cost() {
	local TIMEFORMAT='%3U %3S'

	{ time /usr/bin/time -f %M -o peak "$@" >/dev/null; } 2>seconds
	awk -v peak="$(<peak)" '{ print ($1 + $2) * 1000, peak }' seconds
}

# record LOAD: an hour of it, into the folder LOAD.
record() {
	record_hour "$1" cost >spent
	echo "$1 360 $(<spent) $(cat "$1"/* | wc -c)"
}

{
	record mixed
	record heavy
	echo "sadc 20 $(cost "$CACHE/host/sysstat/usr/lib/sysstat/sadc" -S XALL 1 20 sar.data) $(wc -c <sar.data)"
	repeat_for_week mixed
	echo "week 0 $(cost "$socstat" why --source week)"
	echo "hour 0 $(cost "$socstat" why --source week --since 2027-01-01T12:00Z --until 2027-01-01T13:00Z)"
	echo "day 0 $(cost "$socstat" why --source week --since 2027-01-01T12:00Z --until 2027-01-02T12:00Z)"
} >results

judge '
	{ ms[$1] = $3; peak[$1] = $4 }
	$2 { bytes[$1] = $5 / $2; printf "%-8s %5.0f bytes and %.2f ms of CPU time a sample\n", $1, $5 / $2, $3 / $2 }
	!$2 { printf "reading one %-4s of a week: %5d ms, %d KiB\n", $1, $3, $4 }
	END {
		bar(bytes["mixed"] <= 1000, "under the mixed load, a sample takes at most 1 KB")
		bar(10 * ms["hour"] < ms["week"], sprintf("an hour takes 1/%.0f of the time of the week; under 1/10", ms["week"] / ms["hour"]))
		bar(peak["week"] < 1.25 * peak["hour"], "the week takes under a quarter more memory than the hour")
		guard("a sample", bytes["mixed"], 1050)
	}' <results
