#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Run a load, and pass the board if its clocks held their top rates meanwhile.
# It needs only the module, and busybox's sh, cat and awk.
#
#   factory-test.sh COMMAND [ARGUMENT...]
#
# CLOCKS    a regular expression for SOURCE/NAME; the default is ^cpufreq/
# PERCENT   the least time at the top rate; the default is 90
# BUSY      the least percentage of the time that each policy must work; the default is 50
# SNAPSHOT  the default is /dev/socstat
#
# The exit status is 0 for a pass, 1 for a fail, and 2 if nothing could be judged.

snapshot=${SNAPSHOT:-/dev/socstat}
least=${PERCENT:-90}
least_busy=${BUSY:-50}

give_up() {
	echo "$*" >&2
	exit 2
}

# check_percent NAME VALUE. awk would compare anything but a number as text.
check_percent() {
	awk -v value="$2" 'BEGIN { exit !(value ~ /^[0-9]+([.][0-9]+)?%?$/ && value + 0 <= 100) }' ||
		give_up "$1 must be a number from 0 to 100, not '$2'"
}

# /proc/stat says how busy each CPU was, but only for this machine's own snapshot.
read_totals() {
	cat "$snapshot" && { [ ! -c "$snapshot" ] || cat /proc/stat; }
}

[ $# != 0 ] || give_up "usage: $0 COMMAND [ARGUMENT...]"
check_percent PERCENT "$least"
check_percent BUSY "$least_busy"
before=$(read_totals) || exit 2
"$@" || give_up "the load failed: $*"
after=$(read_totals) || exit 2

# Rate times nanoseconds overflows the shell's arithmetic within seconds, so awk
# does the sums. Its %d may stop at 2^31, so it prints with %f.
printf '%s\n' "$before" "$after" | awk -v clocks="${CLOCKS:-^cpufreq/}" \
	-v least="${least%\%}" -v least_busy="${least_busy%\%}" '
	{ id = $2 "/" $3 }
	$1 == "socstat" { sign = ++begun == 1 ? -1 : 1 }
	$1 == "end" { ended++ }
	$1 == "session" { session[begun] = $2 "" }
	$1 == "monotonic_ns" { awake += sign * $2 }
	$1 == "status" && $3 == "failed" && begun == 2 { print "FAIL", $0; failed = 1 }
	$1 == "clock" { total[id] += sign * $7; other[id] += sign * $8 }
	$1 == "clock_info" && $4 == "top_rate" && id ~ clocks && begun == 2 { top[ids[++count] = id] = $5 }
	$1 == "clock_info" && $4 == "cpus" { add_cpus(id, $5) }
	$1 == "clock_limits" { capped[id] += sign * $6 }
	$1 == "clock_offline" { offline[id] += sign * $4 }
	$1 == "clock_activity" { observed[id] += sign * $5; active[id] += sign * $6 }
	$1 == "clock_bins" { width[id] = $4; binned[id] += sign * $5 * 1e9 }
	$1 == "clock_other" { other_cycles[id] += sign * $4 * 1e9 }
	$1 == "residency" {
		at[id, $4] += sign * $5
		known[id] += sign * $5
		cycles[id] += sign * $4 * $5
	}
	$1 == "cpu" && NF == 4 { online[$2] += $4 }
	$1 ~ /^cpu[0-9]+$/ {
		worked[substr($1, 4)] += sign * ($2 + $3 + $4 + $7 + $8)
		idled[substr($1, 4)] += sign * ($5 + $6)
	}

	function give_up(why) {
		print why >"/dev/stderr"
		exit 2
	}
	function add_cpus(id, list,  ranges, ends, i, n, cpu) {
		for (i = split(list, ranges, ","); i; i--) {
			n = split(ranges[i], ends, "-")
			for (cpu = ends[1] + 0; cpu <= ends[n] + 0; cpu++)
				policy[cpu] = id
		}
	}
	# The percentage of the time that a policy worked, or 100 if nothing tells.
	function busy(id,  cpu, most, share) {
		if (id !~ /^cpufreq/)
			return 100
		if (observed[id] > 0)
			return 100 * active[id] / observed[id]
		for (cpu in worked) {
			if (!(cpu in policy) || policy[cpu] != id || worked[cpu] + idled[cpu] <= 0)
				continue
			share = 100 * worked[cpu] / (worked[cpu] + idled[cpu])
			if (most == "" || share > most)
				most = share
		}
		return most == "" ? 100 : most
	}
	# A bin stands for the rates near it.
	function time_at_top(id,  key, parts, ns) {
		for (key in at) {
			split(key, parts, SUBSEP)
			if (parts[1] == id && parts[2] + width[id] / 2 >= top[id] + 0)
				ns += at[key]
		}
		return ns
	}
	function mean(id,  sum) {
		sum = width[id] ? binned[id] : cycles[id]
		return id in other_cycles ? (sum + other_cycles[id]) / (known[id] + other[id]) : sum / known[id]
	}
	function judge(id,  share) {
		if (offline[id] > 0 || (id in has_cpu && !(id in has_online_cpu))) {
			print "FAIL " id ": all of its CPUs were offline"
			return 0
		}
		if (known[id] <= 0)
			give_up(id " has no time at a known rate")
		if (busy(id) < least_busy + 0)
			give_up(sprintf("the load kept %s busy for only %.1f%% of the time", id, busy(id)))
		share = 100 * time_at_top(id) / total[id]
		printf "%s %s: %.1f%% at %.0f Hz, mean %.0f Hz, capped %.1f%%\n",
			(share >= least + 0 ? "PASS" : "FAIL"), id, share, top[id], mean(id),
			100 * capped[id] / total[id]
		return share >= least + 0
	}
	END {
		if (ended != 2 || session[1] != session[2])
			give_up("a snapshot is cut off, or the module was reloaded")
		if (!count)
			give_up("no clock with a top rate matches " clocks)
		if (awake < 1e9)
			give_up("the load ran for less than a second")
		for (cpu in online) {
			if (cpu in policy) {
				has_cpu[policy[cpu]]
				if (online[cpu])
					has_online_cpu[policy[cpu]]
			} else if (!online[cpu] && ("cpufreq/policy" cpu) ~ clocks) {
				# A cluster that has been offline since load has no clock.
				print "FAIL cpu" cpu ": it is offline"
				failed = 1
			}
		}
		for (i = 1; i <= count; i++)
			if (!judge(ids[i]))
				failed = 1
		exit failed
	}'
