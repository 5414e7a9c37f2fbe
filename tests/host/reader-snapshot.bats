#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Snapshots as people save, copy and edit them.

load ../lib/reader

setup() {
	cd "$BATS_TEST_TMPDIR" || return
}

reads_like_the_original() {
	socstat metrics --format json --source - >edited.json &&
		socstat metrics --format json --source "$BOARD" | diff - edited.json
}

# edit_is_refused SED_SCRIPT GLOB
edit_is_refused() {
	sed -E "$1" "$BOARD" >edited
	refuses 1 "$2" socstat metrics --source edited
}

@test "line ends from adb, a byte order mark and text around it change nothing" {
	sed 's/$/\r/' "$BOARD" | reads_like_the_original
	sed 's/$/\r\r/' "$BOARD" | reads_like_the_original
	sed '1s/^/\xef\xbb\xbf/' "$BOARD" | reads_like_the_original
	sed '/^status/!s/ /\t /g; G' "$BOARD" | reads_like_the_original
	head -c -1 "$BOARD" | reads_like_the_original
	{
		echo '* daemon started successfully'
		cat "$BOARD"
		printf 'board:/ $ '
	} | reads_like_the_original
}

# The dashes stand for any columns that were added after the fixture was saved.
@test "unknown records, keys and trailing fields are skipped" {
	sed -E '/^(status|gpu) /!s/$/ - - - - - - - - 7 new/
		/^end/i npu 0 12\nclock_info cpufreq policy0 colour red' "$BOARD" |
		reads_like_the_original
}

@test "the order of clocks and rates changes nothing" {
	{
		grep -vE '^(clock|residency|active|end)' "$BOARD"
		grep '^clock ' "$BOARD" | tac
		grep -E '^(clock_|residency)' "$BOARD" | sort -rn -k 4
		grep ^active "$BOARD" | tac
		echo end
	} | reads_like_the_original
}

@test "a snapshot cut at any point is refused" {
	local size

	for size in $(seq 9 211 "$(($(wc -c <"$BOARD") - 2))") -2 -4; do
		head -c "$size" "$BOARD" >short
		refuses 1 'short is cut off: *' socstat metrics --source short
	done
}

@test "names edited by hand stay text in every format" {
	sed 's|domain@1|a"}\\<b>\x1b\xff|; s/^board .*/board say%22%5C%0A%FF/; s/2 policies/\x1b[2J\\"\xff/' \
		"$BOARD" >edited
	accepted_everywhere edited
	has_line scrape.openmetrics \
		'socstat_clock_raw_rate{source="vendor",clock="a%22%7D%5C%3Cb%3E%1B%FF"} 400000' \
		'socstat_board_info{board="say\"\\%0A%FF",kernel="6.12.0-test"} 1'
}

@test "a record that would repeat a series is refused" {
	local record

	for record in status dropped clock residency gpu gpu_counter gpu_raw cpu cpu_counter; do
		edit_is_refused "/^$record /p" "edited:*: this $record record repeats*"
	done
	edit_is_refused '/^end/i clock clk a"b hz 1 0 0 0 0\nclock clk a%22b hz 1 0 0 0 0' '*repeats*'
	edit_is_refused '/^end/i residency vendor domain@1 0200000 1' '*repeats*'
}

@test "a damaged record is named, with its line" {
	edit_is_refused 's/ 75000000000/ -75/' "edited:22: this residency record needs an unsigned*'-75'"
	edit_is_refused 's/ 75000000000/ 18446744073709551616/' 'edited:22: *64-bit*'
	edit_is_refused 's/ 75000000000//' 'edited:22: this residency record lacks a field'
	edit_is_refused '/^clock vendor/d' "*comes before*'domain@1'"
	edit_is_refused '/^residency.* 1200000000/d' "*active_residency record comes before*'1200000000'"
	edit_is_refused "s/domain@1/$(printf %01025d 0)/" '*more than 1024 bytes*'
	edit_is_refused '/^session/d' 'edited lacks a session*'
}

@test "a file of another kind is named for what it is" {
	edit_is_refused '1s/1/2/' '*format other than 1; update socstat*'
	edit_is_refused 1d 'edited is not a snapshot*cat /dev/socstat*'
	edit_is_refused d 'edited is empty*'
	cat "$BOARD" "$BOARD" >edited
	refuses 1 '*a second snapshot starts here*' socstat metrics --source edited
	iconv -t UTF-16 "$BOARD" >edited
	refuses 1 'edited is UTF-16*' socstat metrics --source edited
	gzip <"$BOARD" >edited
	refuses 1 '*binary*' socstat metrics --source edited
	refuses 1 '*Is a directory' socstat metrics --source .
}

@test "an endless snapshot is refused at 16 MiB" {
	refuses 1 '/dev/zero is larger than 16 MiB*' socstat metrics --source /dev/zero
}

@test "with no module, one line says how to load it" {
	[ ! -e /dev/socstat ] || skip 'the module is loaded on this machine'
	refuses 1 '*not loaded*modprobe socstat*' socstat metrics
	refuses 1 '*not loaded*modprobe socstat*' socstat show 1
}
