#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# socstat serve, on loopback.
# shellcheck disable=SC2030,SC2031 # each test has a server of its own

load ../lib/reader

OPENMETRICS='application/openmetrics-text; version=1.0.0; charset=utf-8'
TEXT='text/plain; version=0.0.4; charset=utf-8'

setup() {
	cd "$BATS_TEST_TMPDIR" || return
	cp "$BOARD" snapshot
}

teardown() {
	server_stop
}

get() {
	curl -sS --noproxy '*' --max-time 30 "$@"
}

# answers TYPE ACCEPT...: each header gets that type, and a body to match.
answers() {
	local header type body=prometheus

	[[ $1 = "$TEXT" ]] || body=openmetrics
	socstat metrics --source snapshot --format "$body" >expected
	for header in "${@:2}"; do
		type=$(get -H "Accept:$header" -o body -w '%{content_type}' "$URL/metrics")
		echo "$header: $type"
		[[ $type = "$1" ]] && cmp expected body || return
	done
}

open_files() {
	find "/proc/$SERVER/fd" -mindepth 1 | wc -l
}

@test "each release of Prometheus gets OpenMetrics" {
	local om=application/openmetrics-text
	local protobuf='application/vnd.google.protobuf;proto=io.prometheus.client.MetricFamily;encoding=delimited'

	server_start --source snapshot
	answers "$OPENMETRICS" \
		"$om; version=0.0.1,text/plain;version=0.0.4;q=0.5,*/*;q=0.1" \
		"$om;version=1.0.0,$om;version=0.0.1;q=0.75,text/plain;version=0.0.4;q=0.5,*/*;q=0.1" \
		"$om;version=1.0.0;q=0.5,$om;version=0.0.1;q=0.4,text/plain;version=0.0.4;q=0.3,*/*;q=0.2" \
		"$om;version=1.0.0;q=0.5,$om;version=0.0.1;q=0.4,text/plain;version=0.0.4;q=0.3,*/*;q=2" \
		"$om;version=1.0.0;escaping=allow-utf-8;q=0.6,$om;version=0.0.1;q=0.5,text/plain;version=1.0.0;escaping=allow-utf-8;q=0.4,text/plain;version=0.0.4;q=0.3,*/*;q=0.2" \
		"$protobuf;q=0.6,$om;version=1.0.0;escaping=allow-utf-8;q=0.5,$om;version=0.0.1;q=0.4,text/plain;version=1.0.0;escaping=allow-utf-8;q=0.3,text/plain;version=0.0.4;q=0.2,*/*;q=0.1"
}

@test "VictoriaMetrics, Telegraf and curl get Prometheus text" {
	local protobuf='application/vnd.google.protobuf;proto=io.prometheus.client.MetricFamily;encoding=delimited'

	server_start --source snapshot
	answers "$TEXT" 'text/plain;version=0.0.4;q=1,*/*;q=0.1' \
		"$protobuf;q=0.7,text/plain;version=0.0.4;q=0.3" \
		"$protobuf;q=0.7,text/plain;version=0.0.4;q=0.3,*/*;q=0.1" '*/*' ''
}

@test "Accept: weights, case, spaces, refusals and other versions" {
	local om=application/openmetrics-text

	server_start --source snapshot
	answers "$OPENMETRICS" "$om" "text/plain ; Q=0.2 , ${om^^} ; version=\"1.0.0\" ; q=0.21"
	answers "$TEXT" "$om;q=0" "$om;q=2" "$om;q=high" "$om;version=2.0.0" \
		"$om;q=0.4,text/plain;q=0.5" image/png ';,=;q'
}

@test "JSON, another path for the metrics, 404 and 405" {
	server_start --source snapshot --web.telemetry-path /soc
	[ "$(get "$URL/metrics.json" | jq -r .session)" = 5f3a9c0e12b47d68 ]
	get -D headers "$URL/soc?x=1" | grep -x 'socstat_up 1'
	has_line headers $'Vary: Accept\r'
	[ "$(get -o body -w '%{http_code}' "$URL/metrics")" = 404 ]
	[ "$(get -o body -w '%{http_code}' -d x "$URL/soc")" = 405 ]
}

# figures [QUERY]: the reply's cursor, the time that it covers, and policy0's mean rate.
figures() {
	get -f "$URL/figures.json${1-}" | jq -r '[.cursor, .elapsed_ns,
		(.figures[] | select(.subject == "cpufreq/policy0" and .figure == "mean").value)] | join(" ")'
}

@test "/figures.json gives each client the interval since its own last reply" {
	server_start --source snapshot
	[ "$(figures)" = '107000000000 102000000000 900000000' ]
	board_at 10 >snapshot
	[[ $(figures) = '117000000000 112000000000 '* ]]
	board_at 30 >snapshot
	[ "$(figures '?since=107000000000')" = '137000000000 30000000000 1560000000' ]
	[ "$(figures '?since=117000000000')" = '137000000000 20000000000 1560000000' ]
}

@test "/figures.json refuses a bad cursor, and says why the totals can't be read" {
	server_start --source snapshot
	[ "$(get -o body -w '%{http_code}' "$URL/figures.json?since=soon")" = 400 ]
	rm snapshot
	[ "$(get -o body -w '%{http_code}' "$URL/figures.json")" = 503 ]
	[[ $(jq -r .error body) = 'cannot read snapshot: '* ]]
}

@test "HEAD gives the length and no body" {
	server_start --source snapshot
	connect
	printf 'HEAD /metrics HTTP/1.1\r\nHost: localhost\r\n\r\n' >&"$CLIENT"
	timeout 30 cat <&"$CLIENT" >reply
	has_line reply "Content-Length: $(get "$URL/metrics" | wc -c)"$'\r'
	[ "$(tail -n 1 reply)" = $'\r' ]
}

@test "while the totals can't be read it says so, once, and then recovers" {
	server_start --source snapshot
	rm snapshot
	get -f "$URL/metrics" >body
	[ "$(grep -v '^#' body | cut -d '{' -f 1 | xargs)" = 'socstat_up 0 socstat_build_info' ]
	[[ $(get "$URL/metrics.json" | jq -r .error) = 'cannot read snapshot: '* ]]
	cp "$BOARD" snapshot
	get "$URL/metrics" | grep -x 'socstat_up 1'
	[ "$(grep -c 'cannot read' "$SERVER_LOG")" = 1 ]
}

@test "it starts with no module, and says so once; but a --source must be there" {
	[ ! -e /dev/socstat ] || skip 'the module is loaded on this machine'
	server_start
	get -f "$URL/metrics" | grep -x 'socstat_up 0'
	[ "$(grep -c 'not loaded.*modprobe socstat' "$SERVER_LOG")" = 1 ]
	refuses 1 'cannot read absent: *' socstat serve --source absent --web.listen-address 127.0.0.1:0
}

@test "a port in use, or a bad address, gets one line with the fix" {
	server_start --source snapshot
	refuses 1 '*already in use*--web.listen-address' \
		socstat serve --source snapshot --web.listen-address "${URL#http://}"
	for address in 9998 127.0.0.1 127.0.0.1:99999 ::1:9998; do
		refuses 2 '*HOST:PORT*' socstat serve --source snapshot --web.listen-address "$address"
	done
}

@test "it listens on IPv6 beside IPv4" {
	grep -q ' lo$' /proc/net/if_inet6 || skip 'this machine has no IPv6 loopback'
	server_start --source snapshot --web.listen-address '[::1]:0'
	eventually grep -q '::1' "$SERVER_LOG"
	get -g "$(grep -o 'http://\[::1.*' "$SERVER_LOG")" | grep -x 'socstat_up 1'
	get "$URL/metrics" | grep -x 'socstat_up 1'
}

@test "it takes a socket from systemd" {
	refuses 1 'systemd passed no socket*' socstat serve --source snapshot --web.systemd-socket
	SERVER_LOG=log
	python3 -c 'if True:
		import os, socket, sys
		listener = socket.create_server(("127.0.0.1", 0))
		os.dup2(listener.fileno(), 3)
		os.set_inheritable(3, True)
		os.environ.update(LISTEN_FDS="1", LISTEN_PID=str(os.getpid()))
		os.execvp("socstat", sys.argv[1:])' \
		socstat serve --source snapshot --web.systemd-socket 2>log 3>&- &
	SERVER=$!
	eventually grep -q serving log
	get "$(grep -o 'http://.*' log)" | grep -x 'socstat_up 1'
}

@test "with 300 stalled clients a scrape still answers" {
	server_start --source snapshot --web.read-timeout 5m
	local before
	before=$(open_files)
	# Stopped, the server meets them all in one burst.
	kill -STOP "$SERVER"
	for _ in {1..300}; do
		connect
		printf 'GET /metrics HTTP/1.1\r\nHost' >&"$CLIENT"
	done
	kill -CONT "$SERVER"
	get "$URL/metrics" | grep -x 'socstat_up 1'
	(($(open_files) <= before + 128))
}

@test "finished requests don't push out a client that is still talking" {
	server_start --source snapshot --web.max-connections 3 --web.read-timeout 5m
	connect
	printf 'GET /metrics HTTP/1.0\r\n' >&"$CLIENT"
	get "$URL/metrics?[1-10]" >bodies
	printf '\r\n' >&"$CLIENT"
	timeout 30 cat <&"$CLIENT" | grep -x 'socstat_up 1'
}

@test "a client that trickles is cut off at the deadline" {
	server_start --source snapshot --web.read-timeout 300ms
	connect
	# Only a closed connection makes the write fail.
	run timeout 30 bash -c "while printf G; do sleep 0.05; done >&$CLIENT"
	[ "$status" != 124 ]
}

@test "headers past 8 KiB are refused" {
	server_start --source snapshot
	[ "$(get -o body -w '%{http_code}' -H "X: $(printf %07000d 0)" "$URL/metrics")" = 200 ]
	[ "$(get -o body -w '%{http_code}' -H "X: $(printf %09000d 0)" "$URL/metrics")" = 400 ]
}

# with_clocks COUNT: gives the snapshot that many more clocks of 64 rates.
with_clocks() {
	awk -v count="$1" '$1 == "end" { for (i = 0; i < count; i++) {
		print "clock clk clock" i " hz 1 63 64000 0 0"
		for (mhz = 1; mhz <= 64; mhz++)
			print "residency clk clock" i " " mhz "000000 1000"
	} } 1' "$BOARD" >snapshot
}

peak_kib() {
	awk '$1 == "VmHWM:" { print $2 }' "/proc/$SERVER/status"
}

@test "127 clients that don't read cost at most four scrapes' memory, and a scrape gets through" {
	local one_scrape

	without_sanitizers
	with_clocks 500
	server_start --source snapshot --web.read-timeout 5m
	get "$URL/metrics" >expected
	one_scrape=$(peak_kib)
	for _ in {1..127}; do
		connect
		printf 'GET /metrics HTTP/1.0\r\n\r\n' >&"$CLIENT"
	done
	get "$URL/metrics" | cmp expected -
	echo "one scrape: $one_scrape KiB; now: $(peak_kib) KiB"
	(($(peak_kib) <= 4 * one_scrape))
}

@test "large scrapes that come together are all answered whole" {
	local i

	with_clocks 500
	server_start --source snapshot --web.read-timeout 5m
	get "$URL/metrics" >expected
	get --parallel --parallel-immediate -o 'body#1' "$URL/metrics?[1-6]"
	for i in {1..6}; do
		cmp expected "body$i"
	done
}

@test "when accept fails it says so and sleeps, and it serves again afterwards" {
	server_start --source snapshot
	prlimit --pid "$SERVER" --nofile=3:
	connect
	eventually grep -q 'cannot accept a connection: Too many open files' "$SERVER_LOG"
	eventually grep -q '^State:.S' "/proc/$SERVER/status"
	prlimit --pid "$SERVER" --nofile=256:
	get "$URL/metrics" | grep -x 'socstat_up 1'
	[ "$(grep -c 'cannot accept' "$SERVER_LOG")" = 1 ]
}
