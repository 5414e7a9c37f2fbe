#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# The tiny build of the reader, beside the full one.

load ../lib/reader

setup_file() {
	MAKEFLAGS='' make -s -C "$TOP" userspace OUT=build/tiny TINY=1 WERROR=1
}

setup() { PATH=$TOP/build/tiny:$PATH; }
teardown() { server_stop; }

# as_in_full ARGUMENT...: standard input is what the full build prints.
as_in_full() {
	"$SOCSTAT" "$@" --source "$BOARD" >"$BATS_TEST_TMPDIR/full" && diff "$BATS_TEST_TMPDIR/full" -
}

@test "its metrics and its snapshot are those of the full build" {
	for command in metrics snapshot; do
		socstat $command --source "$BOARD" | as_in_full $command
	done
}

@test "it serves the metrics and the snapshot, and has no page" {
	server_start --source "$BOARD"
	curl -fsS "$URL/metrics" | as_in_full metrics --format prometheus
	curl -fsS "$URL/snapshot" | as_in_full snapshot
	run curl -s -w '%{http_code}' "$URL/"
	[[ $output == *'The page is not in this tiny build'*404 ]]
}

@test "it lists only its own commands, and names the cause when asked for more" {
	[ "$(socstat | awk '/^  [a-z]/ { print $1 }' | xargs)" = 'serve metrics snapshot' ]
	refuses 2 'why is not in this tiny build*' socstat why --source "$BOARD"
	refuses 2 'show is not in this tiny build*' socstat --source "$BOARD"
	refuses 2 '--record is not in this tiny build*' socstat serve --record "$BATS_TEST_TMPDIR/past"
	refuses 2 'reading a server or a recording is not in*' \
		socstat metrics --source "$TOP/tests/fixtures/recording-1"
	[ ! -e "$BATS_TEST_TMPDIR/past" ]
}
