#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only

unset SOCSTAT
load ../lib/reader

@test "by default the reader's tests run under ASan and UBSan" {
	nm -D "$(command -v socstat)" >"$BATS_TEST_TMPDIR/symbols"
	grep -q __asan_report "$BATS_TEST_TMPDIR/symbols"
	grep -q __ubsan_handle "$BATS_TEST_TMPDIR/symbols"
}
