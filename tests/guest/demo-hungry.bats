#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# make demo SCENE=hungry. It takes real time, so it runs only with the default, --kernel 6.12.

load ../lib/board
load ../lib/demo

setup_file() { demo_start hungry; }
teardown_file() { demo_stop; }

@test "the tutorial's commands print what it shows of the hungry board" {
	follow_tutorial 'A hungry board'
}
