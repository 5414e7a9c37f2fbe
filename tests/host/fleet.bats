# SPDX-License-Identifier: GPL-2.0-only
# The rules and the dashboard. Prometheus scrapes the fixture as it grows, so
# the expected values follow from GROWTH in tests/lib/growing_board.py.

load ../lib/reader
load ../lib/dashboard

setup() {
	cd "$BATS_TEST_TMPDIR" || return
}

teardown() {
	prometheus_stop
	server_stop
	growing_stop
}

# records SERIES VALUE
records() {
	prometheus_has "abs($1 / $2 - 1) < 1e-6" || { prometheus_query "$1" && false; }
}

@test "promtool accepts the rules, and they fire when they should" {
	promtool check rules --lint all --lint-fatal "$PACKAGING"/prometheus/*.yml
	promtool test rules "$TOP/tests/fixtures/rules.test.yml"
}

@test "docs/fleet.md lists each alert" {
	sed -nE 's/.*- alert: //p' "$PACKAGING"/prometheus/*.yml | sort -u >rules
	grep -oE '^\| .Socstat[[:alnum:]]*' "$TOP/docs/fleet.md" | cut -c 4- | sort | diff rules -
}

@test "each panel and each recording rule gives the board's figures" {
	MORE_RECORDS=$NEWER_RECORDS$'\n'$POWERED_RECORDS growing_start board
	server_start --source board
	prometheus_start "${URL#http://}" "$PACKAGING/prometheus/socstat.rules.yml"
	# In a window that is not full, a counter near zero is extrapolated less far.
	prometheus_wait 'count_over_time(socstat_up[1m]) > 4'
	dashboard_results "${URL#http://}" policy0 5s >out
	run -1 grep 'none$' out
	has_line out 'Boards with readable totals | boards | 1' 'Failed sources | sources | 0' \
		"Most time at a lowered limit | ${URL#http://} policy2 | 1" \
		'Mean frequency | cpufreq/policy0 | 1560000000' \
		'Working sources | vendor | 0' 'Dropped events | clk | 3' \
		'Time at each rate | policy0 1800000000 | 0.7' \
		'Capped | policy2 capped | 1' 'Capped | policy0 at the limit | 0' \
		'Floored | policy0 floored | 0.5' 'Floored | policy0 at the floor | 0.2' \
		'Allowed rates | policy2 limit | 408000000' 'Allowed rates | policy0 floor | 600000000' \
		'Active | clk/pll%20video | 0.25' 'Runtime-suspended | fb000000.gpu | 0.125' \
		'Offline | policy2 | 0.25' 'Capped by | policy2 thermal | 0.75' 'Floored by | policy0 user | 0.5' \
		'Throttled by hardware | policy2 | 0.1' 'Temperature | big-thermal | 86' \
		'Top cgroups | /system.slice/web%20app.service | '{0.8,1000000000} \
		'Active devices | isp | 0.6' 'Held by | isp by camerad | 0.6' 'Power domains | camera | 0.7' \
		'What woke the CPUs | eth0 | 30' 'Latency requests | audiod | 0.25' 'Governors | policy0 schedutil | 0.9' \
		'Engines | fdab0000.npu | 0.35' 'Engines | rknpu | 0.2' 'Programs on engines | detector in /apps | 0.3' \
		'Load | fb000000.gpu | 0.4' 'Firmware | under_voltage | 0.125' 'Measured by firmware | arm | 600000000' \
		'GPU load | mali0 busy | 0.8' 'GPU programs | game in /apps | 0.7' \
		'Idle states | cortex-a55 WFI | 0.2' 'Wake-up sources | modem | 0.2' \
		'Delivered against requested | policy0 requested | 1725000000' \
		'Delivered against requested | policy0 delivered | 1250000000' \
		'Active time at each rate | policy0 1200000000 | 0.1' \
		'GPU load | mali0 | 0.75' 'GPU memory bandwidth | mali0 read | 2000000000' \
		'GPU memory bandwidth | mali0 write | 500000000' \
		'GPU memory stalls | mali0 read | 0.3' 'GPU memory stalls | mali0 write | 0.02' \
		'Instructions per cycle | cortex-a55 | 0.9' 'Instructions per cycle | cortex-a76 | 2.5' \
		'Miss ratios | cortex-a76 cache | 0.1' 'Miss ratios | cortex-a76 branch | 0.01' \
		'Time with a counter | cache_misses | 0.5'
	run -1 grep 'Mean frequency | vendor' out

	prometheus_query '{__name__=~".*:.*"}' | jq -r '.[].metric.__name__' | sort -u >recorded
	sed -n 's/.*- record: //p' "$PACKAGING/prometheus/socstat.rules.yml" | sort | diff - recorded
	records 'clock:socstat_mean_rate:rate5m{clock="policy0"}' 1560e6
	records 'clock:socstat_active:ratio_rate5m{clock="policy0"}' 0.8
	records clock:socstat_delivered_per_requested:ratio_rate5m '(1250 / 1725)'
	records gpu:socstat_load:ratio_rate5m 0.75
	records gpu:socstat_read_bytes:rate5m 2e9
	records gpu:socstat_write_bytes:rate5m 5e8
	records core_type:socstat_cache_misses:ratio_rate5m 0.1
	records core_type:socstat_branch_misses:ratio_rate5m 0.01
}
