#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# The sysfs files and snapshot records of earlier releases are still there, unchanged.
# Each fixture is what list-interfaces.sh printed with that release's module.

load ../lib/board

setup_file() {
	board_start --icount --cpus 3 --append maxcpus=2 --add "$TOP/tests/lib/list-interfaces.sh" \
		--dts "$TOP/tests/board/dts/mali.dts" --dts "$TOP/tests/board/dts/follow.dts" \
		--dts "$TOP/tests/board/dts/energy.dts"
	guest '. /list-interfaces.sh' >"$BATS_FILE_TMPDIR/listing"
}
teardown_file() { board_stop; }
all_need arm64

# Those releases knew a clk's state and its rate only from an event. The inventory knows them.
known_now() {
	sed -E 's,^(file clock/clk/.*/active_residency_ns .*=)cat: .*,\1N N,
		s,^(file clock/clk/.*/(active|(active|busy|observed)_ns) .*=)cat: .*,\1N,
		s/^(clock clk gpu hz) -/\1 N/' "$1"
}

none_missing() {
	awk -f "$TOP/tests/lib/missing-interfaces.awk" "$BATS_FILE_TMPDIR/listing" <(known_now "$1")
}

# mali1 has sent no dump. 6898e5d gave zeros for its counters, which are not known.
corrected() {
	sed -E 's/^(gpu_(counter|raw) mali1 .*) N$/\1 -/
		\,^file gpu/mali1/(samples|sampled_ns|errors|saturated) ,b
		s,^(file gpu/mali1/.* 440 .*=)N$,\1cat: read error: No data available,' "$1"
}

@test "every file and record of 6898e5d is there, with its mode, owner and error" {
	none_missing <(corrected "$TOP/tests/fixtures/release-0.1.0/module-interfaces")
}

@test "every file and record of 3c1bd92 is there, with its mode, owner and error" {
	needs gpu-energy-model
	none_missing "$TOP/tests/fixtures/release-3c1bd92/module-interfaces"
}
