#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# docs/counters.md against the reader, and against Prometheus' own engine.

load ../lib/reader

setup() {
	DOC=$TOP/docs/counters.md
	cd "$BATS_TEST_TMPDIR" || return
}

@test "each event of the reference has its metric" {
	# shellcheck disable=SC2016 # they are Markdown's backquotes
	sed -n '/generated: cpu counters/,/^$/s/^| `\([a-z0-9_]*\)`.*/\1/p' "$TOP/docs/reference.md" | sort >events
	(($(wc -l <events) == 42))
	{
		sed '/^cpu/d; /^end/d' "$BOARD"
		echo 'cpu 0 cortex-a55 1'
		sed 's/.*/cpu_counter 0 & 1 4 2 2/' events
		echo end
	} >all.snapshot
	socstat metrics --source all.snapshot | sed -n '/event=/!s/^socstat_cpu_\([a-z0-9_]*\)_total.*/\1/p' | sort | diff events -
}

@test "the queries of docs/counters.md give the right figures" {
	local queries

	mapfile -t queries < <(awk -v RS= '/^(```promql\n)?# .*rate\(/ {
		gsub(/```[a-z]*|# [^\n]*|\n/, ""); print }' "$DOC")
	((${#queries[@]} == 4))
	cat >test.yml <<-EOF
		evaluation_interval: 10s
		tests:
		- interval: 10s
		  input_series:
		  - {series: 'socstat_cpu_cycles_total{core_type="a"}', values: 0+100x9}
		  - {series: 'socstat_cpu_cycles_total{core_type="b"}', values: 0+300x9}
		  - {series: 'socstat_cpu_instructions_total{core_type="a"}', values: 0+50x9}
		  - {series: 'socstat_cpu_instructions_total{core_type="b"}', values: 0+750x9}
		  - {series: 'socstat_cpu_cache_misses_total{core_type="a"}', values: 0+10x9}
		  - {series: 'socstat_cpu_cache_misses_total{core_type="b"}', values: 0+20x9}
		  - {series: 'socstat_cpu_event_estimate_total{core_type="b",event="cache_misses"}', values: 0+40x9}
		  - {series: socstat_cpu_event_enabled_seconds_total, values: 0+10x9}
		  - {series: socstat_cpu_event_running_seconds_total, values: 0+5x9}
		  promql_expr_test:
		  - {eval_time: 90s, expr: '${queries[0]}', exp_samples: [{value: 2}]}
		  - {eval_time: 90s, expr: '${queries[1]}', exp_samples: [
		      {labels: '{core_type="a"}', value: 0.5}, {labels: '{core_type="b"}', value: 2.5}]}
		  - {eval_time: 90s, expr: '${queries[2]}', exp_samples: [{value: 0.5}]}
		  - {eval_time: 90s, expr: '${queries[3]}', exp_samples: [{value: 5}]}
	EOF
	promtool test rules test.yml
}
