#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# --source http://..., and what else a thin link needs.

load ../lib/reader
load ../lib/recording

setup() {
	cd "$BATS_TEST_TMPDIR" || return
	newer_board | sed '$i host bench-7' >board
}

teardown() {
	server_stop
	growing_stop
}

get() { curl -fsS --noproxy '*' "$@"; }

# with SOURCE COMMAND...: all that it prints, and its status.
with() { socstat "$2" --source "$1" "${@:3}" 2>&1 || echo "status $?"; }

# same_from URL COMMAND...: as from the file saved. The same error from both would prove nothing.
same_from() {
	with saved "${@:2}" >expected
	grep -qvE '^(socstat:|status) ' expected && with "$@" | diff expected -
}

@test "each command gives the same output from a server as from its saved snapshot" {
	local command

	server_start --source board
	get "$URL/snapshot" >saved
	for command in show 'show --format json' why metrics snapshot residency doctor 'doctor --format json' \
		'top 1 1' 'stat -- true' 'why -- true'; do
		# shellcheck disable=SC2086 # it is several words
		same_from "$URL" $command
	done
	same_from "$URL/" check '* capped < 5%'
	socstat delta --source saved --state a >expected
	with "$URL/metrics" delta --state b | diff expected -
	socstat diff saved "$URL" | grep 'No change'
	socstat record --source "$URL" --output recording 1
	recording_py print recording | diff - <(grep -v ^gpu_raw saved)
}

@test "stat measures the server's board over a local command" {
	growing_start growing
	server_start --source growing
	socstat stat --source "$URL" -- true 2>out
	says out '1.000 s while the command ran' 'mean 1560 MHz'
}

@test "a board that is down, slow or not socstat gives one clear line" {
	local kind port

	for kind in 'web:*other than a snapshot*' 'missing:*answered 404*' "ssh:*doesn't answer in HTTP*" \
		'huge:*more than 64 MiB*' 'damaged:*is damaged*' 'cut:*was cut off*' 'brotli:*the encoding br*' \
		'slow:*no whole answer in 5 s*'; do
		read -r port < <(/usr/bin/python3 "$TOP/tests/lib/bad_server.py" "${kind%%:*}" 3>&-)
		refuses 1 "${kind#*:}" socstat why --source "http://127.0.0.1:$port"
	done
	server_start --source board
	rm board
	refuses 1 "$URL can't give its totals: cannot read board*" socstat --source "$URL"
	server_stop
	refuses 1 "cannot reach $URL*" socstat --source "$URL"
	refuses 2 '*no TLS*' socstat --source "${URL/http/https}"
}

@test "a proxy's identity encoding is read, and HOST:PORT needs no http://" {
	local port

	read -r port < <(/usr/bin/python3 "$TOP/tests/lib/bad_server.py" identity 3>&-)
	socstat why --source "127.0.0.1:$port" | grep '^7.000 s'
}

@test "the server compresses when asked, and only then" {
	server_start --source board
	get "$URL/metrics" >plain
	get -H 'Accept-Encoding: br, GZIP;q=0.5' -D headers "$URL/metrics" >packed
	says headers 'Content-Encoding: gzip' 'Vary: Accept-Encoding'
	zcat <packed | cmp - plain
	((3 * $(wc -c <packed) < $(wc -c <plain)))
	get -H 'Accept-Encoding: gzip;q=0' "$URL/metrics" | cmp - plain
}

@test "reports of delta name their board" {
	socstat delta --source board --state a --format json | json_holds '.board == "Example Board v2" and .host == "bench-7"'
	socstat delta --source board --state b | cut -f 5- | grep -x $'socstat_board_info\tboard="Example Board v2",host="bench-7"\t1'
}

@test "doctor's JSON has the checks of its text" {
	run -1 socstat doctor --source board --format json
	json_holds '.failures == (.checks | map(select(.verdict == "fail")) | length) and
		(.checks[] | select(.text == "3 events found no room") | .subject == "clk" and .verdict == "fail" and .fix)' <<<"$output"
}

@test "bash completes commands, options and their choices" {
	complete_last() {
		COMP_WORDS=(socstat "$@") COMP_CWORD=$#
		_socstat socstat
		echo "${COMPREPLY[*]}"
	}
	# shellcheck source=userspace/socstat.bash
	source "$TOP/userspace/socstat.bash"
	[ "$(complete_last c)" = 'clocks check calibrate' ]
	[ "$(complete_last check --ba)" = '--baseline --backend' ]
	[ "$(complete_last why --format '')" = 'text json' ]
	[ "$(complete_last stat -- ls --f)" = '' ]
}
