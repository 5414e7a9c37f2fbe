#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# The recorder loses and deletes nothing in silence, and a recording is read right whatever its clock did.
# shellcheck disable=SC2016 # the inner shell expands its script

load ../lib/reader
load ../lib/recording

setup() { cd "$BATS_TEST_TMPDIR" || return; }
teardown() {
	server_stop
	[[ -z ${RECORDER-} ]] || kill "$RECORDER" 2>/dev/null || true
}

steady() { /usr/bin/python3 "$TOP/tests/lib/steady_board.py" "$@"; }
night() { /usr/bin/python3 "$TOP/tests/lib/made_night.py" "$@"; }
record() { socstat record --source "$BOARD" --interval 10ms --output "$@"; }
has_segment() { compgen -G "$1/*.gz" >/dev/null; }
elapsed() { figure system elapsed --source "$@"; }

# boot NUMBER ORIGIN SECONDS: one more segment in the folder boots, from a boot at ORIGIN.
boot() {
	mkdir -p boots
	ORIGIN=$(($2 - $1)) steady one $(seq -f "%g:50:$1" $(($1 + 10)) 10 $(($1 + $3)))
	mv one/*.gz "boots/0000000$1-$(($2 + 10)).gz"
	rmdir one
}

@test "a user's file is neither removed nor read, whatever its name" {
	mkdir recording
	record recording 2
	echo mine | gzip >recording/20261230-120000.gz
	echo mine | gzip >recording/00000000-1.gz
	: >recording/01012027-0.gz
	cp recording/00000001-* recording/20261231-235959.gz
	for _ in {1..20}; do record recording --keep 64K 1; done
	ls recording/{20261230-120000,00000000-1,01012027-0,20261231-235959}.gz recording/00000021-*
	run ! ls recording/00000001-*
	rm recording/00000000-1.gz
	socstat episodes --source recording 2>errors
	[ ! -s errors ]
}

@test "--keep counts the blocks of small files, and is remembered" {
	for _ in {1..30}; do record recording --keep 64K 1; done
	(($(du -sk recording | cut -f 1) <= 64))
	for _ in {1..10}; do record recording 1 2>errors; done
	says errors 'keeping up to 64K'
	(($(du -sk recording | cut -f 1) <= 64))
}

@test "only --keep makes a recording smaller than it is, and that is said" {
	record recording 1
	rm recording/.recorder
	truncate -s 70M recording/00000001-*
	record recording 1 2>errors
	ls recording/00000001-*
	record recording --keep 1M 1 2>errors
	says errors 'oldest samples are removed to fit --keep'
	run ! ls recording/00000001-*
}

@test "a recorder that wrote nothing fails, and leaves no empty segment" {
	run -1 bash -c 'ulimit -f 0; socstat record --source "$0" --output recording --interval 10ms 2 2>&1 | cat; exit "${PIPESTATUS[0]}"' "$BOARD"
	[[ $output == *'no sample was recorded'* ]]
	run ! has_segment recording
}

@test "a folder that is removed or replaced is recorded in again" {
	socstat record --source "$BOARD" --output recording --interval 20ms 3>&- &
	RECORDER=$!
	eventually has_segment recording
	mv recording old
	eventually has_segment recording
	eventually rm -r recording
	eventually has_segment recording
}

@test "a reader of the folder can't take its lock" {
	mkdir recording
	flock recording socstat record --source "$BOARD" --output recording 1
	[ "$(stat -c %a recording/.recorder)" = 600 ]
}

@test "one segment is a source, under any name, and an unpacked one is refused" {
	steady recording {0..300..10}:50
	cp recording/*.gz from-a-customer
	[ "$(elapsed from-a-customer) $(elapsed from-a-customer --since 02:04)" = '300 60' ]
	zcat from-a-customer >unpacked
	refuses 1 '*give --source the .gz file itself' socstat why --source unpacked
}

@test "in the hour that comes twice, a time is the later, and its --until the next" {
	local since

	# From 00:30 EDT until 02:10 EST.
	ORIGIN=1793507400 night recording 9600
	export TZ=EST5EDT,M3.2.0,M11.1.0
	for since in 01:00 2026-11-01T01:00; do
		socstat show --source recording --since $since --until 01:30 --format json |
			json_holds '[.start, .end] == ["2026-11-01T06:00:00Z", "2026-11-01T06:30:00Z"]'
	done
	[ "$(elapsed recording --since 00:50 --until 2026-11-01T01:10) $(elapsed recording --since 00:50 --until 02:00)" = '1200 7800' ]
}

@test "two boots with the same times of day are said to be two, and fail a check" {
	boot 1 1798596000 600
	boot 2 1798596100 600
	socstat show --source boots --since 02:05 --until 02:08 >out 2>errors
	says out 'A reboot of unknown length lies between 2026-12-30 02:08:00 UTC and 2026-12-30 02:05:00 UTC'
	says errors 'this window has both boots'
	run -1 socstat check --source boots --since 02:05 --until 02:08 'cpufreq/* capped < 1%'
}

@test "a boot with no date stands after the last date, and is a reboot of unknown length" {
	boot 1 1798596000 600
	boot 2 2 100
	boot 3 3 100
	[ "$(elapsed boots --since 02:09) $(elapsed boots --until 02:09)" = '260 530' ]
	socstat show --source boots --format json | json_holds '[.gaps[].reboot] == [true, true]'
	[ "$(elapsed boots --since 00:00:53)" = 50 ]
}

@test "export loses only the sample that is dated in the future" {
	steady recording {0..90..10}:50
	zcat recording/*.gz | sed 's/^wall_clock_ns 1798596020/wall_clock_ns 2098596020/' |
		awk '{ print | "gzip" } /^end$/ { close("gzip") }' >segment
	socstat export --source segment 2>errors | awk '/^socstat_up/ { print $NF - 1798596000 }' | xargs >out
	[ "$(<out)" = '0 10 30 40 50 60 70 80 90' ]
	says errors 'samples are left out: 1'
}

@test "export keeps every point when they don't fit in memory" {
	without_sanitizers
	BULK=100 night recording 7200
	TMPDIR=$PWD socstat export --source recording >out
	awk '/^socstat_clock_tracked_seconds_total.*"c7"/ { if ($2 != 10 * n++ || $3 != 1798599600 + $2) exit 1 } END { exit n != 721 }' out
	TMPDIR=$PWD/none refuses 1 'cannot use a temporary file in*' socstat export --source recording
}

@test "a history from kept sums is the one from the samples" {
	local path='history.json?since=1798600000&until=1798620000'

	night recording 21000 cap:7190:7215:600 busy:7190:7215 gpu:10795:10805 case:15000:15030:90
	server_start --source recording
	curl -fsS --noproxy '*' "$URL/$path" >first
	json_holds '[.findings[].kind] == ["capped", "hot", "gpu_bound"] and [.episodes[].capped_seconds] == [25] and
		(.other_episodes | length) == 2 and .elapsed_ns == 20000e9 and (.points | length) <= 120' first
	# The same size, so only a reading would notice.
	tr '\0-\377' x <recording/00000003-* >damaged && cp damaged recording/00000003-*
	curl -fsS --noproxy '*' "$URL/$path" | cmp - first
	curl -fsS --noproxy '*' "$URL/history.json?since=1798600700&until=1798620700" | json_holds '.episodes[0].capped_seconds == 25'
}

@test "a history that is being read holds up no scrape, and has no deadline" {
	local asking scrape history

	mkdir recording
	server_start --source "$BOARD" --record recording --interval 60m --web.read-timeout 2s
	BULK=200 night long 3000
	mv long/*.gz recording/00000000-1798599600.gz
	# Stopped, the server meets both requests at once, and in this order.
	kill -STOP "$SERVER"
	connect
	asking=$CLIENT
	printf 'GET /history.json?since=1798599600&until=1798602600 HTTP/1.0\r\n\r\n' >&"$asking"
	connect
	printf 'HEAD /metrics HTTP/1.0\r\n\r\n' >&"$CLIENT"
	kill -CONT "$SERVER"
	read -r -t 60 -u "$CLIENT" scrape
	# The history then waits for longer than the deadline, however fast this machine is.
	kill -STOP "$SERVER"
	read -r -t 2.1 -u "$asking" history || true
	kill -CONT "$SERVER"
	[[ $scrape == *' 200 OK'* && -z $history ]]
	timeout 60 sed '1,/^\r$/d' <&"$asking" | json_holds '.elapsed_ns == 3000e9 and .series_left_out == 0'
}

@test "a history says how many series it left out" {
	without_sanitizers
	BULK=3000 night recording 20
	server_start --source recording
	curl -fsS --noproxy '*' "$URL/history.json?since=1798599600&until=1798599620" | json_holds '.series_left_out > 0'
}
