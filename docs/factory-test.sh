#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Run a load, and pass the board if its clocks held their top rates meanwhile.
# It needs only the module, and busybox's sh, cat and awk.
#
#   factory-test.sh COMMAND [ARGUMENT...]
#
# CLOCKS    a regular expression for SOURCE/NAME; the default is ^cpufreq/
# PERCENT   the least time at the top rate; the default is 90
# SNAPSHOT  the default is /dev/socstat
#
# The exit status is 0 for a pass, 1 for a fail, and 2 if nothing could be judged.
snapshot=${SNAPSHOT:-/dev/socstat}

if [ $# = 0 ]; then
	echo "usage: $0 COMMAND [ARGUMENT...]" >&2
	exit 2
fi
before=$(cat "$snapshot") || exit 2
"$@" || {
	echo "the load failed: $*" >&2
	exit 2
}
after=$(cat "$snapshot") || exit 2

# Rate times nanoseconds overflows the shell's arithmetic within seconds, so awk
# does the sums. Its %d may stop at 2^31, so it prints with %f.
printf '%s\n' "$before" "$after" | awk -v clocks="${CLOCKS:-^cpufreq/}" -v least="${PERCENT:-90}" '
	{ id = $2 "/" $3 }
	$1 == "socstat" { sign = ++begun == 1 ? -1 : 1 }
	$1 == "end" { ended++ }
	$1 == "session" { session[begun] = $2 "" }
	$1 == "status" && $3 == "failed" && begun == 2 { print "FAIL", $0; failed = 1 }
	$1 == "clock" { total[id] += sign * $7 }
	$1 == "clock_info" && $4 == "top_rate" && id ~ clocks && begun == 2 { top[ids[++count] = id] = $5 }
	$1 == "clock_limits" { capped[id] += sign * $6 }
	$1 == "residency" {
		at[id " " $4] += sign * $5
		known[id] += sign * $5
		cycles[id] += sign * $4 * $5
	}
	function give_up(why) {
		print why >"/dev/stderr"
		exit 2
	}
	END {
		if (ended != 2 || session[1] != session[2])
			give_up("a snapshot is cut off, or the module was reloaded")
		if (!count)
			give_up("no clock with a top rate matches " clocks)
		for (i = 1; i <= count; i++) {
			id = ids[i]
			if (known[id] <= 0)
				give_up(id " has no time at a known rate")
			share = 100 * at[id " " top[id]] / total[id]
			printf "%s %s: %.1f%% at %.0f Hz, mean %.0f Hz, capped %.1f%%\n",
				(share >= least ? "PASS" : "FAIL"), id, share, top[id],
				cycles[id] / known[id], 100 * capped[id] / total[id]
			failed = failed || share < least
		}
		exit failed
	}'
