#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# The storm on a stock kernel, whose CPUs run at once and are quick enough for 10^8 events.

export PARALLEL=1
load ../lib/stress

setup_file() { board_start "${STRESS_BOARD[@]}"; }
teardown_file() { board_stop; }

@test "nor does one fall under a hundred million events from CPUs that run at once" {
	BURST=500000 PAUSE=0 EVENTS=100000000 LOADS=50 everything_at_once
}
