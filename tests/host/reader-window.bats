#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Windows of a recording. tests/lib/night.py says what happened when.

load ../lib/reader
load ../lib/recording

setup() { cd "$BATS_TEST_TMPDIR" || return; }

teardown() {
	server_stop
	growing_stop
}

@test "why finds a cap in its window, and in no other" {
	socstat why --source "$NIGHT" --since 2026-12-29T02:15 --until 02:20 >out
	says out '300.0 s from 2026-12-29 02:15:00 to 2026-12-29 02:20:00' \
		'1. 02:16:43 UTC, for 124 s: CPUs 0-3 were capped to 600 MHz by thermal, at 90 C.'
	fits_a_terminal out
	socstat why --source "$NIGHT" --since 2026-12-29T02:20 --until 02:30 >out
	says out 'Nothing that socstat can see'
}

@test "each way to write a time gives the same window" {
	local since

	for since in 2026-12-29T02:50:00Z '2026-12-29 02:50' 2026-12-29T04:50:00+02:00 \
		2026-12-29T02:50:00.000+0000; do
		[ "$(figure system elapsed --source "$NIGHT" --since "$since")" = 600 ]
	done
	[ "$(TZ=UTC-9 figure system elapsed --source "$NIGHT" --since 2026-12-29T11:50)" = 600 ]
	night_py night 3000 3000
	[ "$(figure system elapsed --source "$NIGHT" --since night/003000)" = 600 ]
}

@test "an age and a time of day count back from now" {
	local now at

	now=$(date +%s)
	night_py night 0 600
	for at in $(seq 0 10 600); do
		sed -i "s/^wall_clock_ns .*/wall_clock_ns $((now - 1200 + at))000000000/" "night/$(printf %06d "$at")"
	done
	record_files recording night/*
	[ "$(figure system elapsed --source recording --since 1h)" = 600 ]
	[ "$(figure system elapsed --source recording --since "$(date -d @$((now - 900)) +%T)")" = 300 ]
	refuses 1 '*no two samples in that window*' socstat --source recording --since 9m
}

@test "totals are summed across a reboot, whose gap is reported and left out" {
	socstat show --source "$NIGHT" --format json >out
	json_holds '.elapsed_ns == 3300e9 and .gaps == [
		{start: "2026-12-29T02:33:20Z", "end": "2026-12-29T02:38:20Z", counted: false}]' out
	json_holds '.figures | map(select(.figure == "mean"))[0].value -
		(3172 * 1.8e9 + 124 * 6e8 + 4 * 1.2e9) / 3300 | fabs < 1' out
	socstat --source "$NIGHT" >out
	says out 'A gap from 2026-12-29 02:33:20 to 2026-12-29 02:38:20 UTC is left out'
}

@test "a saved window gives the same answers as the recording, and diff takes either" {
	local command window=(--since 2026-12-29T02:15 --until 02:50)

	socstat snapshot --source "$NIGHT" "${window[@]}" --output saved
	for command in show residency doctor; do
		# doctor's status is its verdict.
		socstat "$command" --source saved >expected || [[ $command = doctor && -s expected ]]
		socstat "$command" --source "$NIGHT" "${window[@]}" | diff expected -
	done
	socstat why --source saved | grep 'capped for 6.9% of the time by thermal'
	socstat diff "${window[@]}" saved "$NIGHT" | grep 'No change'
	socstat diff saved "$NIGHT" | grep 'policy0 capped by thermal  *6.9%  *3.8%'
}

@test "--since FILE gives the window between two saved snapshots" {
	night_py night 1000 1100
	[ "$(figure cpufreq/policy0 capped --source night/001100 --since night/001000)" = 0.97 ]
	refuses 1 '*is older than*' socstat --source night/001000 --since night/001100
}

@test "a wall clock that jumps changes no total" {
	local file

	night_py night 950 1200
	# The board has no RTC, and learns the time in the middle of the cap.
	for file in night/000* night/0010[0-5]0; do
		sed -i 's/^wall_clock_ns 17985/wall_clock_ns /' "$file"
	done
	record_files recording night/*
	[ "$(figure cpufreq/policy0 capped --source recording)" = 0.496 ]
	[ "$(figure system elapsed --source recording --since 2026-12-29T02:00)" = 150 ]
	[ "$(socstat episodes --source recording --format json | jq '[.episodes[].capped_seconds] | add')" = 124 ]
	socstat episodes --source recording --format json 2>errors | json_holds '.gaps == [] and all(.episodes[]; .start[:4] == .end[:4])'
	says errors 'the wall clock jumped from 1970'
}

@test "delta reports only what a recording has gained" {
	mkdir growing
	cp "$NIGHT"/00000001-* growing
	socstat delta --source growing --state state >/dev/null
	cp "$NIGHT"/00000002-* growing
	socstat delta --source growing --state state --format json |
		json_holds '.elapsed_ns == 1e10 and .restart == false and .start == "2026-12-29T02:59:50Z" and .gaps == []'
}

@test "a long suspend is a gap, and doesn't stretch a window" {
	local file

	night_py night 0 200
	for file in night/000{1[1-9],20}0; do
		awk '$1 ~ /^(boottime|suspended|wall_clock)_ns$/ { $2 = sprintf("%.0f", $2 + 28800e9) } 1' "$file" >later
		mv later "$file"
	done
	record_files recording night/*
	[ "$(figure system elapsed --source recording --until 2026-12-29T07:00)" = 100 ]
	socstat --source recording >out
	says out '8.0 h of it suspended' 'A gap from 2026-12-29 02:01:40 to 2026-12-29 10:01:50 UTC is in the totals'
}

@test "a window that can't be had is explained" {
	refuses 1 '*no two samples in that window; it runs from 2026-12-29 02:00:00 to 2026-12-29 03:00:00 UTC' \
		socstat why --source "$NIGHT" --since 2026-12-29T05:00
	refuses 2 "--since takes a time such as*not 'noon'" socstat why --source "$NIGHT" --since noon
	refuses 2 '--since takes a time*' socstat why --source "$NIGHT" --since 2026-02-30T01:00
	refuses 2 '--since*is not before --until*' socstat why --source "$NIGHT" --since 1m --until 2m
	refuses 2 '*needs a recording*' socstat why --source "$BOARD" --since 10m
	refuses 1 '*is not the folder of a recording*' socstat episodes --source "$BOARD"
	refuses 2 'give --source the folder*' socstat export
}

@test "episodes has each cap's time, length, limit, owner and temperature" {
	socstat episodes --source "$NIGHT" --format tsv | tail -n +2 | tr '\t' ' ' >out
	# The second lies within one step, so only its length is exact.
	diff - out <<-EOF
		2026-12-29T02:16:43Z 2026-12-29T02:18:47Z cpufreq/policy0 thermal 124 600000000 90 soc 0
		2026-12-29T02:45:00Z 2026-12-29T02:45:10Z cpufreq/policy0 user 4 1200000000 50 soc 0
	EOF
	socstat episodes --source "$NIGHT" --until 2026-12-29T02:17:30 >out
	says out '2026-12-29 02:16:43 UTC 47.000 s+ 600 MHz 90.0 C cpufreq/policy0 by thermal' 'still held'
	fits_a_terminal out
	socstat episodes --source "$NIGHT" --since 2026-12-29T02:50 | grep 'No clock was capped'
}

@test "episodes doesn't call a recording without limits uncapped" {
	night_py night 0 20
	sed -i '/^clock_limits\|^clock_causes/d' night/*
	record_files recording night/*
	refuses 1 'caps were not counted*' socstat episodes --source recording
}

@test "promtool imports an export, and Prometheus finds the cap at its time" {
	socstat export --source "$NIGHT" --label job=socstat --label 'instance=a "b"' >night.om
	/usr/bin/python3 -c 'import sys
from prometheus_client.openmetrics.parser import text_string_to_metric_families as parse
assert len(list(parse(sys.stdin.read()))) > 10' <night.om
	promtool tsdb create-blocks-from openmetrics --quiet night.om data
	mkdir -p data/wal
	promtool tsdb dump data | grep 'socstat_clock_capped_seconds_total.*job="socstat"' >points
	[ "$(wc -l <points)" = 331 ]
	grep '} 97 1798510700000$' points
	[ "$(socstat export --source "$NIGHT" --step 100s --until 2026-12-29T02:30 | grep -c ^socstat_up)" = 19 ]
	refuses 2 '*has a label clock of its own*' socstat export --source "$NIGHT" --label clock=a
	refuses 2 '--label takes NAME=VALUE*' socstat export --source "$NIGHT" --label 'a b=c'
}

@test "/history.json has the window's points, and refuses more than a day" {
	local get=(curl -sS --noproxy '*')

	server_start --source "$NIGHT"
	"${get[@]}" "$URL/history.json?since=1798510590&until=1798510630" >out
	json_holds '(.series[] | select(.figure == "capped").values) == [0, 0.7, 1, 1] and
		.points[1] == {start_ms: 1798510600000, end_ms: 1798510610000, elapsed_ms: 10000} and
		.episodes[0].owner == "thermal" and .findings[0].kind == "capped"' out
	# Over a day, steps are joined, but not those in which a cap begins or ends.
	diff <("${get[@]}" "$URL/history.json?since=1798505000&until=1798591400" | jq .episodes) \
		<(socstat episodes --source "$NIGHT" --format json | jq .episodes)
	[ "$("${get[@]}" -o out -w '%{http_code}' "$URL/history.json?since=0&until=86401")" = 400 ]
	server_stop
	server_start --source "$BOARD"
	[ "$("${get[@]}" -o out -w '%{http_code}' "$URL/history.json?since=0&until=1")" = 404 ]
	socstat why --format json --source "$BOARD" >expected
	"${get[@]}" "$URL/why.json" | diff expected -
}
