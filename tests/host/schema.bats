#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Parsing and subtracting any kind of object, tried on the made-up kind in zones.c.
# Its record is "zone NAME SINCE_NS TEMPERATURE HOT_NS".

load ../lib/reader

setup_file() {
	cc -std=gnu11 -Wall -Wextra -Werror -fsanitize=address,undefined -fno-sanitize-recover=all \
		-D_GNU_SOURCE -I"$TOP/userspace" -I"$TOP/include" -o "$BATS_FILE_TMPDIR/zones" \
		"$TOP/tests/lib/zones.c" "$TOP"/userspace/{base,schema}/*.c -lz
}

# zones BEFORE NOW: a semicolon stands for a newline. BEFORE was read at time 100.
zones() {
	"$BATS_FILE_TMPDIR/zones" "${1//;/$'\n'}" "${2//;/$'\n'}" 100 | paste -sd ';' | tee /dev/stderr
}

@test "a signed gauge keeps its sign and its whole range, and is not subtracted" {
	[[ $(zones 'zone a 1 20 5' 'zone a 1 -40 7') == 'interval;zone a 100 -40 2;carried;zone a 1 -40 7' ]]
	[[ $(zones '' 'zone a 1 -9223372036854775808 1') == *'zone a 1 -9223372036854775808 1' ]]
	[[ $(zones '' 'zone a 1 - 1') == *'zone a 1 - 1' ]]
	refuses 1 'a record *' "$BATS_FILE_TMPDIR/zones" '' 'zone a 1 9223372036854775808 1' 100
	refuses 1 'a record *' "$BATS_FILE_TMPDIR/zones" '' 'zone a 1 0 -1' 100
}

@test "a column that an older file lacks is unknown, unless every release wrote it" {
	[[ $(zones '' 'zone a 200 20') == 'interval;zone a 200 20 -;carried;zone a 200 20 -' ]]
	refuses 1 'a record lacks a field' "$BATS_FILE_TMPDIR/zones" '' 'zone a 200' 100
}

@test "a total that appears counts from zero, and one that falls is unknown" {
	[[ $(zones 'zone a 1 20' 'zone a 1 20 900') == 'interval;zone a 100 20 900;carried;'* ]]
	[[ $(zones 'zone a 1 20 901' 'zone a 1 20 900') == 'interval;zone a 100 20 -;carried;zone a 1 20 901' ]]
}

@test "an object that has gone is forgotten" {
	[[ $(zones 'zone a 1 0 5;zone b 1 0 5' 'zone b 1 0 6') == 'interval;zone b 100 0 1;carried;zone b 1 0 6' ]]
}

@test "a new object counts from zero, even under the name of an earlier one" {
	[[ $(zones 'zone a 1 0 50' 'zone a 150 0 7;zone b 160 0 8') == \
		'interval;zone a 150 0 7;zone b 160 0 8;carried;zone a 150 0 7;zone b 160 0 8' ]]
}

@test "an old object that the first reading missed has no known growth" {
	[[ $(zones '' 'zone a 1 0 900') == 'interval;zone a 100 0 -;carried;zone a 1 0 900' ]]
}

@test "objects past the limit are left out and counted" {
	[[ $(zones '' "$(printf 'zone %s 200 0 1;' a b c d e)") == 'omitted 2;interval;'*'zone c 200 0 1;carried;'* ]]
}
