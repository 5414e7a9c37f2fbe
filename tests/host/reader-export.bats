#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# socstat export as CSV and for Perfetto. night.py and made_night.py have the true values.

load ../lib/reader
load ../lib/recording

setup() { cd "$BATS_TEST_TMPDIR" || return; }
teardown() { growing_stop; }

# As Python reads them, with a tab between cells.
cells() { /usr/bin/python3 -c 'import csv, sys; [print(*row, sep="\t") for row in csv.reader(sys.stdin, strict=True)]'; }

@test "CSV has a row for each step, subject and figure, and --step joins steps but not over a gap" {
	socstat export --source "$NIGHT" --format csv >out
	[ "$(head -n 1 out)" = start,end,subject,figure,unit,value ]
	has_line out '2026-12-29T02:16:40Z,2026-12-29T02:16:50Z,cpufreq/policy0,capped,share,0.7' \
		'2026-12-29T02:16:50Z,2026-12-29T02:17:00Z,thermal/soc,temperature,celsius,90'
	[ "$(grep -c ',mean,' out)" = 330 ]
	socstat export --source "$NIGHT" --format csv --step 30m | grep ',capped,' | cut -d, -f1,2,6 >out
	diff out - <<-'EOF'
		2026-12-29T02:00:00Z,2026-12-29T02:30:00Z,0.0688888888888889
		2026-12-29T02:30:00Z,2026-12-29T02:33:20Z,0
		2026-12-29T02:38:20Z,2026-12-29T03:00:00Z,0.00307692307692308
	EOF
}

@test "no cell of CSV is a formula, and a comma or a quote stays in its cell" {
	local seconds

	for seconds in 0 10; do
		MORE_RECORDS='wall_clock_ns 1798552800000000000
zone a,=1+1 -5000
gpu_counter mali0 =SUM 5
gpu_counter mali0 @a,b 5' board_at "$seconds" >"at$seconds"
	done
	record_files recording at0 at10
	socstat export --source recording --format csv | cells >out
	awk -F '\t' 'NF != 6 || $3 ~ /^[-=+@]/ || $4 ~ /^[-=+@]/ { print; exit 1 }' out
	says out 'thermal/a,=1+1 temperature celsius -5' "gpu/mali0 '=SUM" "gpu/mali0 '@a,b"
}

@test "the timeline has counters, and a slice for each episode and gap, none overlapping on a track" {
	socstat export --source "$NIGHT" --format perfetto >out
	jq -c '.traceEvents[] | select(.ph == "X") | [.name, .ts / 1e6 - 1798509600, .dur / 1e6]' out | sort >slices
	diff slices - <<-'EOF'
		["capped by thermal",1003,124]
		["capped by user",2700,10]
		["gap",2000,300]
	EOF
	says out '"For 4 s: CPUs 0-3 were capped to 1200 MHz by user'
	json_holds '[.traceEvents[] | select(.name == "cpufreq/policy0 mean (hertz)") | [.ts / 1e6 - 1798509600, .args.value / 1e6]] ==
		[[0, 1800], [1000, 960], [1010, 600], [1120, 960], [1130, 1800], [2700, 1560], [2710, 1800], [3600, 1800]]' out
	json_holds '.traceEvents | (map(select(.ph == "X").tid) | unique) == (map(select(.name == "thread_name").tid) | sort) and
		(map(select(.ph == "X").tid) | length == (unique | length))' out
}

@test "a counter whose figure stops being known gets a slice that says so" {
	night_py samples 0 40
	sed -i '/^zone/d' samples/0000{20,30}
	record_files recording samples/*
	socstat export --source recording --format perfetto |
		json_holds '[.traceEvents[] | select(.name == "unknown") | [.ts / 1e6 - 1798509600, .dur / 1e6]] | unique == [[10, 20]]'
}

@test "an empty window prints nothing, and --label is only for OpenMetrics" {
	local format

	for format in csv perfetto; do
		refuses 1 '*has no two samples in that window*' \
			socstat export --source "$NIGHT" --format $format --since 2026-12-01T00:00 --until 2026-12-02T00:00
		refuses 2 '--label is only for*' socstat export --source "$NIGHT" --format $format --label a=b
	done
}

@test "why and episodes say that a cap had begun before their window" {
	local window=(--source "$NIGHT" --since 2026-12-29T02:18:10 --until 2026-12-29T02:20)

	socstat why "${window[@]}" >out
	socstat episodes "${window[@]}" >>out
	says out '02:18:10 UTC<37.000 s' '< The cap had begun before the window'
	socstat episodes "${window[@]}" --format json | json_holds '.episodes | map(.began_earlier) == [true]'
	socstat why --source "$NIGHT" --since 2026-12-29T02:18:10 >out
	says out '02:18:10 UTC or earlier, for at least 37 s:'
	socstat episodes --source "$NIGHT" --format json | json_holds '.episodes | map(.began_earlier) == [false, false]'
}
