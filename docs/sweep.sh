#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# sweep.sh POLICY METER [SECONDS] > runs.csv
# Runs a load on none, one, two... of a policy's CPUs at each rate, for "socstat calibrate".
# Run it as root, on a board that is cool and otherwise idle.
set -eu
policy=${1:?usage: sweep.sh POLICY METER [SECONDS]} meter=${2:?name a meter} seconds=${3:-10}
folder=/sys/devices/system/cpu/cpufreq/$policy
activity=/sys/module/socstat/parameters/activity
old_min=$(cat "$folder/scaling_min_freq") old_max=$(cat "$folder/scaling_max_freq")
old_activity=$(cat $activity)
loads=

allow() {
	echo "$1" >"$folder/scaling_min_freq"
	echo "$2" >"$folder/scaling_max_freq"
}

stop_loads() {
	# shellcheck disable=SC2086 # it is a list
	[ -z "$loads" ] || kill $loads 2>/dev/null || true
	loads=
}

trap 'stop_loads; allow "$old_min" "$old_max"; echo "$old_activity" >$activity' EXIT
trap 'exit 1' HUP INT TERM
echo 1 >$activity

echo rate_hz,seconds,watts,busy_seconds
# shellcheck disable=SC2013 # they are words
for khz in $(cat "$folder/scaling_available_frequencies"); do
	allow "$khz" "$khz"
	for cpu in none $(cat "$folder/affected_cpus"); do
		if [ "$cpu" != none ]; then
			# Put a load like your product's here.
			taskset -c "$cpu" sh -c 'while :; do :; done' &
			loads="$loads $!"
		fi
		for _ in 1 2; do
			socstat stat --meter "$meter" --format tsv --output - -- sleep "$seconds" |
				awk -F '\t' -v clock="clock=\"$policy\"" -v meter="meter=\"$meter\"" -v rate="${khz}000" '
					$6 == meter { of_meter[$5] = $7 }
					index($6, clock) && $5 == "socstat_clock_tracked_seconds_total" { seconds = $7 }
					index($6, clock) && $5 == "socstat_clock_busy_seconds_total" { busy = $7 }
					index($6, clock ",rate=\"" rate "\"") && $5 ~ /clock_residency/ { at_rate = $7 }
					END {
						measured = of_meter["socstat_meter_observed_seconds_total"]
						if (!measured) { print "no reading of " meter >"/dev/stderr"; exit 1 }
						if (at_rate < 0.99 * seconds) { print "not held at " rate " Hz; skipped" >"/dev/stderr"; exit }
						print rate "," seconds "," of_meter["socstat_meter_energy_joules_total"] / measured "," busy
					}'
		done
	done
	stop_loads
done
