#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only

load ../lib/board

# A failing case says "not ok" on the console, and the board takes that for a splat.
setup_file() { board_start --kernel debug --icount --append loglevel=7; }
teardown_file() { board_stop; }

@test "every case of every KUnit suite passes" {
	local source results

	for source in "$TOP"/tests/kunit/*_test.c; do
		guest "modprobe $(basename "$source" .c)"
	done
	results=$(guest "dmesg | sed 's/^[^]]*] //'" | grep -E '^ *(ok|not ok|#) ')
	echo "$results"
	[[ $results != *'not ok'* ]]
	# A suite that never ran would pass as well, so count.
	[[ $(grep -c '^    ok ' <<<"$results") == $(cat "$TOP"/tests/kunit/*_test.c | grep -c 'KUNIT_CASE') ]]
	grep '^ *ok ' <<<"$results" | grep -v '^     ' | sed 's/^/# /' >&3
}
