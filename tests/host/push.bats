#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# The set-up in docs/fleet.md for a board behind NAT.

load ../lib/reader
load ../lib/prometheus

teardown() {
	[[ -z ${AGENT-} ]] || kill -KILL "$AGENT"
	prometheus_stop
	server_stop
}

@test "Prometheus in agent mode pushes a board's metrics" {
	cd "$BATS_TEST_TMPDIR"
	server_start --source "$BOARD"
	mkdir "$PROMETHEUS_DIR"
	: >"$PROMETHEUS_DIR/config.yml"
	prometheus_run --web.enable-remote-write-receiver
	# shellcheck disable=SC2016 # they are Markdown's backquotes
	sed -n '/^# agent.yml/,/^```/{/```/!p}' "$TOP/docs/fleet.md" |
		sed "s|127.0.0.1:9998|${URL#http://}|; s|https://metrics.example.com|$(prometheus_url)|; s|1m|1s|" >agent.yml
	prometheus --enable-feature=agent --config.file agent.yml --storage.agent.path spool \
		--web.listen-address 127.0.0.1:0 >log 2>&1 3>&- &
	AGENT=$!
	prometheus_wait 'socstat_clock_transitions_total{clock="policy0", instance="board-7"} == 40'
}
