#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# From the kernel's events to a PromQL answer, through Debian's Prometheus.

load ../lib/clocks
load ../lib/port
load ../lib/prometheus

setup_file() {
	PORT=$(free_port)
	export PORT
	board_start --port "$PORT"
	on_board <<-'EOF'
		modprobe -a board_clocks board_script cpufreq-dt
		reload
		socstat serve --web.listen-address :9998 </dev/null >/tmp/serve.log 2>&1 &
	EOF
	prometheus_start "127.0.0.1:$PORT"
}

teardown_file() {
	prometheus_stop
	board_stop
}

# Prometheus goes on scraping, and the module can't be unloaded during a scrape.
unload_between_scrapes() {
	guest 'until rmmod socstat; do sleep 0.1; done'
}

@test "PromQL gives each rate's share, as sysfs has it" {
	local query='socstat_clock_residency_seconds_total{clock="dial",rate=~"[12]000"}' rate share

	on_board <<<"script 'rate dial 1000' 'sleep 150000' 'rate dial 2000' 'sleep 50000' 'rate dial 3000'"
	prometheus_wait 'socstat_clock_rate_hertz{clock="dial"} == 3000'
	for rate in 1000 2000; do
		share=$(on_board <<<"echo \$(ns_at clk/dial $rate) / \(\$(ns_at clk/dial 1000) + \$(ns_at clk/dial 2000)\)")
		prometheus_has "abs(sum(${query/'~"[12]000"'/\"$rate\"}) / sum($query) - $share) < 1e-9"
	done
}

@test "the documented query gives a steady clock's rate all of the time" {
	local shares='rate(socstat_clock_residency_seconds_total{clock="gpu"}[5m])
		/ ignoring(rate) group_left rate(socstat_clock_tracked_seconds_total[5m])'

	on_board <<<"script 'rate gpu 4000'"
	prometheus_wait "abs($shares - 1) < 0.000001"
	[[ $(prometheus_query "$shares" | jq -r '.[].metric.rate') == 4000 ]]
}

@test "the server outlives an unload and a reload of the module" {
	local session

	unload_between_scrapes
	prometheus_wait 'socstat_up == 0 and on() up == 1'
	session=$(guest 'modprobe socstat; cat /sys/kernel/socstat/session')
	prometheus_wait "socstat_session_info{session=\"$session\"} and on() socstat_up == 1"
}

@test "a server that may not use BPF starts with no module, and finds it later" {
	unload_between_scrapes
	guest 'su user -c "exec socstat serve --web.listen-address 127.0.0.1:9997" </dev/null >/tmp/early.log 2>&1 &
		until grep -q serving /tmp/early.log; do kill -0 $!; sleep 0.1; done
		grep "BPF can.t stand in" /tmp/early.log
		wget -qO- http://127.0.0.1:9997/metrics | grep -x "socstat_up 0"
		modprobe socstat
		wget -qO- http://127.0.0.1:9997/metrics | grep -x "socstat_up 1"
		kill $!'
}

@test "promtool and an OpenMetrics parser accept a real scrape" {
	local format scrape=$BATS_TEST_TMPDIR/scrape

	unload_between_scrapes
	on_board <<<"modprobe socstat; script 'rate dial 5000' 'enable dial'; cat /dev/socstat >/tmp/saved"
	for format in openmetrics prometheus json; do
		guest "socstat metrics --source /tmp/saved --format $format" >"$scrape.$format"
	done
	promtool check metrics <"$scrape.prometheus"
	/usr/bin/python3 "$TOP/tests/lib/compare_formats.py" "$scrape".{openmetrics,prometheus,json}
}

# Here, since this guest's CPUs really run at once.
@test "with writers on every CPU and readers in a loop, no total falls" {
	unload_between_scrapes
	on_board <<-'EOF'
		modprobe -a board_vendor socstat
		echo 'storm 1000' >/sys/kernel/debug/board_vendor
		echo 0 | tee /tmp/snapshot >/tmp/sysfs
		watch-totals snapshot /tmp/stop >>/tmp/snapshot & snapshot=$!
		watch-totals sysfs /tmp/stop >>/tmp/sysfs & sysfs=$!
		storms=0
		until [ $storms -ge 3 ] && [ "$(tail -qn 1 /tmp/snapshot /tmp/sysfs | sort -n | head -n 1)" -gt 1000 ]; do
			kill -0 $snapshot $sysfs
			echo 'storm 300000' >/sys/kernel/debug/board_vendor
			storms=$((storms + 1))
		done
		touch /tmp/stop
		wait $snapshot
		wait $sysfs
		[ "$(cat $clock/vendor/storm0/transitions)" -gt 100000 ]
	EOF
}
