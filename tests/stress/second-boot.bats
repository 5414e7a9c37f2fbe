#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# The other half of make stress's loads, so that two cores share them.

load ../lib/stress

setup_file() { board_start --kernel debug "${STRESS_BOARD[@]}"; }
teardown_file() { board_stop; }

@test "nor does one fall in a second boot, with other moves" {
	SEED=$((SEED + 1000))
	everything_at_once
}
