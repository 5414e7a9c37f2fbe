#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# socstat delta: no increment is lost, and none is counted twice.

load ../lib/reader

setup() {
	cd "$BATS_TEST_TMPDIR" || return
	board_at 10 >later
}

teardown() {
	growing_stop
}

# delta SNAPSHOT [OPTION...]
delta() {
	socstat delta --state state --format json --source "$@"
}

heading() {
	jq -c '[.sequence, .elapsed_ns, .restart]' "$1"
}

# grew REPORT METRIC
grew() {
	jq --arg name "$2" '.deltas[] | select(.name == $name).value' "$1"
}

# adds_up_to SNAPSHOT REPORT...: as a consumer sees it, which skips a report
# that is cut short or that it has had. Each counter must match to the digit.
adds_up_to() {
	socstat metrics --format json --source "$1" >totals
	/usr/bin/python3 - totals "${@:2}" <<-'EOF'
		import collections, decimal, json, sys
		def load(path):
		    try:
		        return json.load(open(path), parse_float=decimal.Decimal)
		    except ValueError:
		        return None
		def add(series):
		    sums = collections.defaultdict(int)
		    for one in series:
		        if one["name"].endswith("_total"):
		            sums[one["name"], str(one["labels"])] += one["value"]
		    return sums
		reports = {}
		for report in filter(None, map(load, sys.argv[2:])):
		    assert reports.setdefault(report["sequence"], report) == report
		assert sorted(reports) == list(range(1, len(reports) + 1))
		totals = add(load(sys.argv[1])["metrics"])
		assert totals and totals == add(d for r in reports.values() for d in r["deltas"])
	EOF
}

@test "the first report is the session so far, and the next is what grew" {
	delta "$BOARD" >first
	delta later >second
	[ "$(heading first)" = '[1,102000000000,false]' ]
	[ "$(heading second)" = '[2,10000000000,false]' ]
	[ "$(jq -c '[.session, .start_ns, .end_ns]' second)" = '["5f3a9c0e12b47d68",107000000000,117000000000]' ]
	[ "$(grew first socstat_gpu_active_cycles_total)" = 20000000000 ]
	[ "$(grew second socstat_gpu_active_cycles_total)" = 6000000000 ]
	[ "$(grew second socstat_gpu_tiles_total)" = 0 ]
	json_holds 'all(.deltas[]; .name | endswith("_total"))' second
	adds_up_to later first second
}

@test "tab-separated rows each carry the heading" {
	delta "$BOARD" >first
	socstat delta --state state --source later | tr '\t' '|' >out
	has_line out 'session|sequence|elapsed_ns|restart|name|labels|value' \
		'5f3a9c0e12b47d68|2|10000000000|0|socstat_elapsed_seconds_total|-|10' \
		'5f3a9c0e12b47d68|2|10000000000|0|socstat_clock_residency_seconds_total|source="cpufreq",clock="policy0",rate="1800000000"|7'
}

@test "consumers don't take each other's increments" {
	delta "$BOARD" >first
	socstat delta --state another --source later >theirs
	delta later >second
	adds_up_to later first second
}

@test "a new session is a restart, and is reported whole" {
	delta later >first
	sed 's/^session .*/session 00000000000000aa/' "$BOARD" >reloaded
	delta reloaded >second
	[ "$(heading second)" = '[2,102000000000,true]' ]
	[ "$(grew second socstat_gpu_active_cycles_total)" = 20000000000 ]
	delta reloaded >third
	[ "$(heading third)" = '[3,0,false]' ]
}

@test "series that appear, vanish and return are counted once" {
	grep -v 'policy0 1800000000' "$BOARD" | delta - >1.json
	board_at 5 | grep -vE '^(gpu|cpu)|vendor|dropped' | delta - >2.json
	[ -z "$(grew 2.json socstat_gpu_active_cycles_total)" ]
	delta later >3.json
	adds_up_to later ./?.json
}

@test "a total that fell is left out and goes on from there, and an older snapshot is refused" {
	delta "$BOARD" >first
	sed 's/tiles .*/tiles 5/' later | delta - >second
	[ -z "$(grew second socstat_gpu_tiles_total)" ]
	refuses 1 '*older than the last one*' delta "$BOARD"
	sed 's/tiles .*/tiles 12/' later | delta - >third
	[ "$(grew third socstat_gpu_tiles_total)" = 7 ]
}

@test "a report that could not be printed comes again, identical" {
	delta "$BOARD" >first
	cp state saved
	delta later >expected
	cp saved state
	refuses 1 '*No space left*' bash -c 'socstat delta --state state --source later >/dev/full'
	refuses 1 '*standard output*' bash -c 'socstat delta --state state --source later >&-'
	delta module-is-gone | cmp - expected
	delta later >third
	[ "$(heading third)" = '[3,0,false]' ]
}

@test "on a full disk nothing is printed, and nothing is lost" {
	delta "$BOARD" >first
	cp state saved
	refuses 1 'cannot write state: *no increment is lost*' bash -c \
		"trap '' XFSZ; ulimit -f 1; socstat delta --state state --source later"
	cmp state saved
	[ "$(echo state*)" = 'state state.lock' ]
	delta later >second
	adds_up_to later first second
}

@test "a kill before any one write, sync or rename loses nothing" {
	local call n seconds=10 kills=0

	delta "$BOARD" >report.0
	for call in write:{1..3} fsync:{1..5} /^rename:{1..2}; do
		n=$((seconds += 2))
		board_at "$n" >now
		ASAN_OPTIONS=detect_leaks=0 strace -o trace -e "inject=${call%:*}:signal=KILL:when=${call#*:}" \
			socstat delta --state state --format json --source now >"report.$n" || ((++kills))
		board_at $((n + 1)) >now
		delta now >"report.$n.retry"
	done
	delta now >report.last
	[ "$kills" = 10 ]
	[ "$(echo state*)" = 'state state.lock' ]
	adds_up_to now report.*
}

@test "writers of one output file take turns, and leave no other file" {
	local runs=()

	mkdir out
	for _ in {1..8}; do
		socstat metrics --source "$BOARD" --output out/file &
		runs+=($!)
	done
	for run in "${runs[@]}"; do
		wait "$run"
	done
	socstat metrics --source "$BOARD" --format prometheus | cmp - out/*
}

# shellcheck disable=SC2016 # the inner shells expand them
@test "the upload recipe sends each report once, in order, and none from a failed run" {
	local seconds

	sed -n '/^mkdir -p spool/,/^```/p' "$TOP/docs/scripts.md" | sed '$d; s/socstat delta/& --source now/' >recipe
	for seconds in {1..12} missing 13; do
		rm -f now
		[ "$seconds" = missing ] || board_at "$seconds" >now
		# The server is down until the last run, and then refuses one report once.
		busybox sh -c "upload() { false; }; . ./recipe" 2>/dev/null
	done
	board_at 14 >now
	busybox sh -c 'upload() { [ $(jq .sequence "$1") != 5 ] && cat "$1" >>sent; }; . ./recipe'
	board_at 15 >now
	busybox sh -c 'upload() { [ -s "$1" ] && cat "$1" >>sent; }; . ./recipe'
	[ "$(jq .sequence sent | xargs)" = "$(seq 15 | xargs)" ]
	[ -z "$(ls spool)" ]
}

@test "sums with a fraction add up exactly" {
	sed '/^end/i clock_other clk pll%20video 5 900000000' "$BOARD" >first.snapshot
	sed '/^end/i clock_other clk pll%20video 7 100000000' later >second.snapshot
	delta first.snapshot >first
	delta second.snapshot >second
	grep -q '"socstat_clock_other_cycles_total".*"value":1.200000000}' second
	adds_up_to second.snapshot first second
}

@test "runs at the same time take turns" {
	local i runs=()

	growing_start board
	for i in {1..8}; do
		delta board >"report.$i" &
		runs+=($!)
	done
	wait "${runs[@]}"
	[ "$(jq .sequence report.* | sort -n | xargs)" = '1 2 3 4 5 6 7 8' ]
	board_at 7 >now
	adds_up_to now report.*
}

@test "a damaged state file is named, and left alone" {
	local damage

	delta "$BOARD" >first
	mv state good
	# shellcheck disable=SC2016 # sed's last line
	for damage in 's/ 75000000000/ 76000000000/' '2s/1/7/' '$d' 1d d '1s/ 1 / 2 /'; do
		sed "$damage" good | tee state >damaged
		refuses 1 'the state file state is damaged*left alone*' delta later
		cmp state damaged
	done
}

@test "a state that can't be kept is refused before anything is read" {
	refuses 2 'delta needs --state FILE*' socstat delta
	refuses 1 'cannot lock gone/state.lock: *' socstat delta --state gone/state
	refuses 1 '*must be a regular file' socstat delta --state .
}
