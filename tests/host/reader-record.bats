#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# The recorder, and what a recording survives.

load ../lib/reader
load ../lib/recording

setup() { cd "$BATS_TEST_TMPDIR" || return; }

teardown() {
	server_stop
	growing_stop
}

samples_in() { recording_py print "$1" | grep -c '^end$'; }
has_samples() { (($(samples_in "$1" 2>/dev/null) >= $2)); }
points_in() { socstat export --source "$1" | grep -c '^socstat_up'; }

@test "a reader that follows the docs gets every snapshot back, and zcat opens the files" {
	local file

	night_py night 900 2400
	newer_board | sed 's/^wall_clock_ns .*/wall_clock_ns 1798512010000000000/' >night/999999
	RECORD_OPTIONS=--gpu.raw record_files recording night/*
	for file in night/*; do socstat snapshot --source "$file"; done >expected
	recording_py print recording | diff expected -
	zcat recording/*.gz | grep -x 'wall_clock_ns 1798510500000000000'
	[ "$(stat -c %a recording/*.gz | grep -c '[1-7]$')" = 0 ]
}

@test "a recording that is cut at any byte gives every whole sample before the cut" {
	local segment ends length whole=0

	without_sanitizers
	night_py night 990 1030
	record_files recording night/*
	segment=$(cd recording && echo *)
	read -ra ends < <(recording_py ends "recording/$segment")
	[ "${#ends[@]}" = 5 ]
	mkdir cut
	for ((length = 0; length <= ends[4]; length++)); do
		((length < ends[whole])) || whole=$((whole + 1))
		head -c $length "recording/$segment" >"cut/$segment"
		socstat export --source cut >out 2>errors || [[ $? = 1 && $whole -lt 2 ]]
		((whole < 2)) || [ "$(grep -c '^socstat_up' out)" = $whole ]
		((whole < 2 || length == ends[whole - 1])) || grep -q "cut off in a sample, at byte ${ends[whole - 1]};" errors
	done
}

@test "a damaged part is named and skipped, and its time is a gap that the totals include" {
	local ends

	night_py night 0 1500
	record_files recording night/*
	read -ra ends < <(recording_py ends recording/*)
	printf 'rubbish' | dd of="$(echo recording/*)" bs=1 seek=$((ends[99] + 14)) conv=notrunc status=none
	socstat show --source recording >out 2>errors
	says errors ".gz is damaged from byte ${ends[99]} to ${ends[119]}"
	says out 'A gap from 2026-12-29 02:16:30 to 2026-12-29 02:20:00 UTC is in the totals' '8.3% 124.0 s'
}

@test "a later format is refused, and a folder with no recording is named" {
	mkdir recording
	refuses 1 'recording is a folder with no recording*' socstat why --source recording
	echo 'socstat-recording 2 1' | gzip >recording/00000001-1798509600.gz
	refuses 1 '*other than 1; update socstat' socstat why --source recording
}

@test "--keep removes the oldest segments, and no other file" {
	local number

	mkdir recording boards
	echo mine >recording/notes
	for number in $(seq 100 199); do
		# Names that don't compress, and differ in each sample.
		{
			sed '$d' "$BOARD"
			awk -v seed="$number" 'BEGIN { srand(seed); for (i = 0; i < 200; i++) printf "wakeup w%d%d 0 1 1\n", rand() * 1e9, i }'
			printf 'wall_clock_ns 1798509%s000000000\nend\n' "$number"
		} >"boards/$number"
	done
	RECORD_OPTIONS='--keep 64K' record_files recording boards/*
	[ "$(<recording/notes)" = mine ]
	((RECORDED_BYTES > 24 * 1024 && RECORDED_BYTES <= 64 * 1024))
	recording_py print recording | grep wall_clock >kept
	tail -n 1 kept | grep 1798509199
	run -1 grep 1798509100 kept
}

@test "kill -9 loses no sample, and the next recorder goes on in the same folder" {
	local recorder taken

	socstat record --source "$BOARD" --output recording --interval 10ms 3>&- &
	recorder=$!
	eventually has_samples recording 3
	refuses 1 'another socstat is recording in recording' socstat record --source "$BOARD" --output recording
	taken=$(samples_in recording)
	kill -9 $recorder
	wait $recorder || true
	has_samples recording "$taken"
	taken=$(samples_in recording)
	socstat record --source "$BOARD" --output recording --interval 10ms 2
	[ "$(samples_in recording)" = $((taken + 2)) ]
}

@test "a write that fails is reported once, and leaves the older samples whole" {
	night_py night 0 300
	growing_start source night/000000 night/*
	(ulimit -f 1 && exec socstat record --source source --output recording --interval 10ms 31) 2>&1 | cat >errors
	[ "$(grep -c 'cannot record in recording: .*the older samples are kept' errors)" = 1 ]
	gzip -t recording/*
	recording_py pace recording
	(($(points_in recording) > 3 && $(points_in recording) < 31))
}

@test "serve --record takes a last sample as it stops, and records through a source that fails" {
	cp "$BOARD" board
	server_start --source board --record recording --interval 60m
	eventually has_samples recording 1
	server_stop
	[ "$(samples_in recording)" = 2 ]
	server_start --source board --record recording --interval 10ms
	mv board away
	eventually grep -q 'cannot read board' "$SERVER_LOG"
	mv away board
	eventually has_samples recording $(($(samples_in recording) + 2))
}

@test "mistakes in the options are named" {
	refuses 2 'record needs a folder*' socstat record --source "$BOARD"
	refuses 2 '--keep must be a size of at least 64K*' socstat record --output out --keep 64
	refuses 2 '--keep must be a size*' socstat record --output out --keep 1X
	refuses 2 '*not from another recording*' socstat record --output out --source "$NIGHT"
	refuses 2 '--interval and --keep need --record' socstat serve --keep 1M
	refuses 1 'cannot record in no/such: *' socstat record --output no/such --source "$BOARD"
	[ ! -e out ]
}
