#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# The board's verdict, which every other guest test relies on.

bats_require_minimum_version 1.5.0

board=$BATS_TEST_DIRNAME/../board/board

@test "a script's output and status are passed on" {
	run -7 "$board" -c 'echo out; exit 7'
	[[ $output == out ]]
}

@test "a splat fails a run whose script succeeded" {
	run -1 "$board" -c 'echo "<4>WARNING: CPU: 0 PID: 1 at pretend.c:1" >/dev/kmsg'
	[[ $output == *'the kernel complained'* ]]
}

@test "so does a guest that never reports success" {
	run -1 "$board" -c 'echo "exit 0" >/bin/board-finish'
	[[ $output == *'never reported success'* ]]
}
