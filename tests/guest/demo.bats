#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# make demo, as a new user meets it. The tests share one run, and the last ends it.

bats_require_minimum_version 1.5.0
load ../lib/board
load ../lib/demo

setup_file() {
	export TMPDIR=$BATS_FILE_TMPDIR/tmp
	mkdir "$TMPDIR"
	demo_start slow
}

teardown_file() { demo_stop; }
all_need gpu

# The sum of the series whose names and labels start so.
total() {
	curl -fsS --noproxy '*' "127.0.0.1:$PORT/metrics" |
		awk -v start="$1" 'index($1, start) == 1 { sum += $NF } END { printf "%.6f\n", sum }'
}

exceeds() { awk -v now="$(total "$1")" -v before="$2" 'BEGIN { exit now <= before }'; }

has_ended() { [[ -z $(ps -o stat= -s "$DEMO" | tr -d 'Z \n') ]]; }

@test "the demo's residency and GPU totals grow" {
	local series

	for series in 'socstat_clock_residency_seconds_total{source="'{cpufreq,devfreq,clk} \
		'socstat_cgroup_cycles_total{cgroup="/system.slice/'{camera,vision}.service \
		socstat_clock_transitions_total hwcpipe_gpu_mali_{gpu_active_cy,ext_bus_rd_by}_total; do
		eventually exceeds "$series" "$(total "$series")"
	done
}

@test "the demo's board heats up, and why says so" {
	eventually grep -q '^Costliest' "$BATS_FILE_TMPDIR/log"
	grep ' 1\. .*CPU 1 was capped' "$BATS_FILE_TMPDIR/log"
	run -1 grep 'slower than\|left enabled' "$BATS_FILE_TMPDIR/log"
}

@test "the demo records, so that its page has a past" {
	local until

	until=$(curl -fsS --noproxy '*' "127.0.0.1:$PORT/figures.json" | jq '.wall_clock_ms / 1000 | ceil')
	curl -fsS --noproxy '*' "127.0.0.1:$PORT/history.json?since=$((until > 300 ? until - 300 : 0))&until=$until" |
		json_holds '.points | length > 1'
}

@test "the tutorial's commands print what it shows of the slow board" {
	follow_tutorial 'A slow board'
	[ -s slow.html ]
}

@test "the demo says that it is simulated, and listens on loopback alone" {
	grep -q simulated "$BATS_FILE_TMPDIR/log"
	[[ $(ss -Hltn "sport = $PORT" | awk '{ print $4 }') == "127.0.0.1:$PORT" ]]
}

@test "a second demo names the port that is in use" {
	run -1 "$TOP/tests/board/demo"
	[[ $output == "demo: port $PORT is in use: "* ]]
}

@test "Ctrl-C leaves nothing running, and no files" {
	kill -INT -- "-$DEMO"
	eventually has_ended
	[[ -z $(ls -A "$TMPDIR") ]]
}
