#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# What the module keeps from other users must not reach them through the reader.
# shellcheck disable=SC2016 # the inner shell expands its script

load ../lib/reader
load ../lib/recording

# docs/reference.md names these records as restricted.
RESTRICTED='^(cpu_counter|gpu_(samples|counter|raw|client)|cgroup(s_observed_ns|_cpu|_residency)?) '
SECRETS='web(.|%20)app|game|active_cycles|instructions|GPU load|IPC'

setup() {
	cd "$BATS_TEST_TMPDIR" || return
	export MORE_RECORDS=$NEWER_RECORDS
	board_at 0 >board
	grep -vE "$RESTRICTED" board | sed '$i withheld counters' >public
}

teardown() {
	server_stop
	growing_stop
}

get() { curl -sS --noproxy '*' --max-time 60 "$@"; }
status_for() { get -o body -w '%{http_code}' -H "Host: $1" "${@:3}" "$URL${2-/metrics}"; }

@test "--web.public-only serves at each route what a user without privileges would read" {
	local route routes=(metrics metrics.json snapshot figures.json why.json) options=(--gpu.raw --cgroup.rates)

	server_start --source public "${options[@]}"
	for route in "${routes[@]}"; do get -f "$URL/$route" >"expected.$route"; done
	server_stop
	server_start --source board --web.public-only "${options[@]}"
	for route in "${routes[@]}"; do get -f "$URL/$route" | diff "expected.$route" -; done
	has_line expected.metrics 'socstat_counters_withheld 1'
}

@test "--web.public-only still records the counters, and keeps them out of the history" {
	local at history='history.json?since=1798509500&until=1798509700'

	for at in 0 10 20; do
		board_at $at | sed "\$i wall_clock_ns $((1798509600 + at))000000000" >"sample$at"
	done
	record_files recording sample*
	server_start --source sample20 --record recording --interval 60m
	get -f "$URL/$history" | grep -qE "$SECRETS"
	server_stop
	server_start --source sample20 --record recording --interval 60m --web.public-only
	get -f "$URL/$history" >body
	json_holds '.series | any(.figure == "mean")' body
	run -1 grep -E "$SECRETS" body
	zcat recording/00000003-* | grep '^cgroup_cpu '
}

@test "the service is public only, until one line of its options says otherwise" {
	local unit=$TOP/packaging/system/socstat.service

	# command_with FILE: what systemd runs, if that is /etc/default/socstat.
	command_with() {
		sh -c "$(sed -n 's/^Environment=//p' "$unit"); . $1; echo $(sed -n 's/^ExecStart=//p' "$unit")"
	}
	[ "$(command_with "$TOP/packaging/debian/socstat.default")" = '/usr/bin/socstat serve --web.public-only' ]
	echo 'ARGS="--gpu.sample"' >kept-at-upgrade
	[ "$(command_with ./kept-at-upgrade)" = '/usr/bin/socstat serve --web.public-only --gpu.sample' ]
	sed 's/^ACCESS=.*/ACCESS=""/' "$TOP/packaging/debian/socstat.default" >changed
	[ "$(command_with ./changed)" = '/usr/bin/socstat serve' ]
}

@test "clients see the restricted totals change once a second, and a scrape has the rest fresh" {
	local start series

	growing_start growing
	server_start --source growing
	start=$SECONDS
	get "$URL/metrics?[1-20]" >scrapes
	get --parallel --parallel-immediate -o 'snapshot#1' "$URL/snapshot?[1-6]"
	for series in 'cpu_cycles_total{cpu="0"' gpu_active_cycles_total 'cgroup_cpu_seconds_total{.*web.*policy0' \
		'gpu_client_busy_seconds_total.*game'; do
		[ "$(grep -c "^socstat_$series" scrapes)" = 20 ]
		(($(grep "^socstat_$series" scrapes | sort -u | wc -l) <= SECONDS - start + 2))
	done
	(($(grep -h '^cpu_counter 0 cycles' snapshot? | sort -u | wc -l) <= SECONDS - start + 1))
	[ "$(grep '^socstat_gpu_busy_seconds_total' scrapes | sort -u | wc -l)" = 20 ]
}

@test "stat --source has the counters of its own run, though a scrape has just refreshed them" {
	board_at 10 >later
	cp board first
	server_start --source board
	socstat stat --source "$URL" --format tsv --output remote -- \
		sh -c "curl -sS --noproxy '*' -o scrape $URL/metrics && cp later board" 2>errors
	cp first board
	socstat stat --source board --format tsv --output local -- cp later board
	diff local remote
	grep 'socstat_gpu_active_cycles_total.*6000000000$' remote
	says errors "the server's readings are 10.000 s apart, though the command took"
}

@test "on loopback a foreign Host is refused at each route, unless it is allowed" {
	local host route

	server_start --source board --web.allow-host board-7.example --web.allow-host proxy:8443
	for host in evil.example evil.example:9998 localhost.evil.example 127.0.0.1.evil.example \
		evil.localhost board-7.example.evil localhost:9998@evil.example '[::1].evil.example' . :9998; do
		[ "$(status_for "$host")" = 403 ]
	done
	says body --web.allow-host
	for route in / /snapshot /metrics.json /figures.json /why.json /history.json; do
		[ "$(status_for evil.example $route)" = 403 ]
	done
	[ "$(status_for localhost /metrics --request-target http://evil.example/metrics)" = 403 ]
	# With no value, curl sends no Host.
	for host in localhost LocalHost.:80 127.0.0.2:1 '[::1]:9998' 192.0.2.7 Board-7.example:9998 proxy ''; do
		[ "$(status_for "$host")" = 200 ]
	done
	refuses 2 '--web.allow-host takes one name*' socstat serve --source board --web.allow-host http://proxy/
}

@test "a server on every interface answers any Host, and one on IPv6's loopback doesn't" {
	unshare -rn true || skip 'no user may make a network namespace here'
	grep -q ' lo$' /proc/net/if_inet6 || skip 'this machine has no IPv6 loopback'
	# The namespace has no interface but loopback.
	unshare -rn bash -ec 'ip link set lo up
		socstat serve --source board --web.listen-address :1 --web.listen-address "[::1]:2" 3>&- &
		trap "kill $!" EXIT
		for address in 127.0.0.1:1 "[::1]:2"; do
			curl -sg --noproxy "*" --retry 60 --retry-delay 1 --retry-connrefused -o body -w "%{http_code} " \
				-H "Host: board-7" "http://$address/metrics"
		done' >codes
	[ "$(<codes)" = '200 403 ' ]
}

@test "a file with restricted totals is for its owner alone, and the textfile for anyone" {
	umask 022
	socstat snapshot --source board --output snapshot
	socstat stat --source board --save run --output report -- true
	socstat stat --source board --save runs --repeat 1 --output /dev/null -- true
	socstat delta --source board --state state >/dev/null
	socstat why --source board --output findings
	[ "$(stat -c %a snapshot run report runs/* state findings | sort -u)" = 600 ]
	socstat metrics --source board --output textfile
	socstat snapshot --source public --output harmless
	[ "$(stat -c %a textfile harmless | sort -u)" = 644 ]
}

@test "a file that anyone could read is closed when it is replaced, and one for a group stays so" {
	socstat delta --source board --state state >/dev/null
	chmod 644 state
	install -m 640 /dev/null shared
	socstat delta --source board --state state >/dev/null
	socstat snapshot --source board --output shared
	[ "$(stat -c %a state shared | xargs)" = '600 640' ]
}
