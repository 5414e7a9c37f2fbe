#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Do no harm, while everything else happens.

load ../lib/stress

setup_file() { board_start --kernel debug "${STRESS_BOARD[@]}"; }
teardown_file() { board_stop; }

@test "under everything at once, with socstat coming and going, no total falls" {
	everything_at_once
}
