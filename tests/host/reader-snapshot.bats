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

@test "what chats, terminals and colours add changes nothing" {
	sed '/policy2/s/ /\xc2\xa0/g; /^gpu/s/ /\xe2\x80\xaf/; /^cpu /s/^/\xe2\x80\x8b/' "$BOARD" | reads_like_the_original
	grep --color=always -E 'residency|000|$' "$BOARD" | reads_like_the_original
	tr '\n' '\r' <"$BOARD" | reads_like_the_original
	sed '/^residency cpufreq policy2/s/^/> /' "$BOARD" | socstat metrics --source - 2>&1 >/dev/null |
		grep "standard input:33: this line starts with '>'"
}

@test "a kernel message at any place in a record is taken out" {
	local at start

	start=$(grep -b -m 1 '^residency' "$BOARD" | cut -d: -f1)
	for at in 0 4 9 $(seq "$start" 4 $((start + 48))); do
		{ head -c "$at" "$BOARD" && printf '[  812.000317] usb 1-1: new device 3\r\n' && tail -c +$((at + 1)) "$BOARD"; } |
			reads_like_the_original
	done
}

@test "a record that was split beyond repair is refused" {
	edit_is_refused '22s/^resi/&usb 1-1: new device\n/' 'edited:23: a kernel message on the console split*'
	edit_is_refused '22s/000$/\n000/' 'edited:23: a record was wrapped*'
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
	refuses 1 '*compressed*zcat*' socstat metrics --source edited
	tar -cf edited -C "$TOP" LICENSE
	refuses 1 '*binary*' socstat metrics --source edited
	refuses 1 '. is a folder with no recording*' socstat metrics --source .
}

@test "a snapshot of 16,384 full clocks is read, and kept as delta's state" {
	without_sanitizers
	{
		head -n 10 "$BOARD"
		awk 'BEGIN { for (i = 0; i < 16384; i++) {
			print "clock clk a_long_name_" i " hz 1 63 64000 0 0"
			for (mhz = 1; mhz <= 64; mhz++)
				print "residency clk a_long_name_" i " " mhz "000000 1000"
		} }'
		echo end
	} >large
	socstat residency --source large --format tsv --residency.include '*_16383' >out
	has_line out $'clk\ta_long_name_16383\t64000000\t1000\t1.562500'
	for _ in 1 2; do
		socstat delta --state state --source large --residency.include '*_16383' | tail -n 1 | cut -f 2
	done | xargs | grep -x '1 2'
}

@test "endless text that is no snapshot, and a file past 2 GiB, are refused" {
	refuses 1 '/dev/zero is larger than 16 MiB*' socstat metrics --source /dev/zero
	refuses 1 'standard input is larger than 16 MiB*' sh -c 'yes 2>/dev/null | socstat metrics --source -'
	truncate -s 3G sparse
	refuses 1 'sparse is larger than 2 GiB*' socstat metrics --source sparse
}

@test "with no module, one line says how to load it" {
	[ ! -e /dev/socstat ] || skip 'the module is loaded on this machine'
	refuses 1 '*not loaded*modprobe socstat*' socstat metrics
	refuses 1 '*not loaded*modprobe socstat*' socstat show 1
}
