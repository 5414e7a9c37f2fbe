#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# The sysfs files and snapshot records of release 0.1.0 are still there, unchanged.
# The fixture is what list-interfaces.sh printed with that release's module.

load ../lib/board

setup_file() {
	board_start --icount --cpus 3 --append maxcpus=2 --add "$TOP/tests/lib/list-interfaces.sh" \
		--dts "$TOP/tests/board/dts/mali.dts" --dts "$TOP/tests/board/dts/follow.dts"
}
teardown_file() { board_stop; }
all_need arm64

# mali1 has sent no dump. That release gave zeros for its counters, which are not known.
corrected() {
	sed -E 's/^(gpu_(counter|raw) mali1 .*) N$/\1 -/
		\,^file gpu/mali1/(samples|sampled_ns|errors|saturated) ,b
		s,^(file gpu/mali1/.* 440 .*=)N$,\1cat: read error: No data available,' "$1"
}

@test "every released file and record is there, with its mode, owner and error" {
	guest '. /list-interfaces.sh' >"$BATS_TEST_TMPDIR/listing"
	awk -f "$TOP/tests/lib/missing-interfaces.awk" "$BATS_TEST_TMPDIR/listing" \
		<(corrected "$TOP/tests/fixtures/release-0.1.0/module-interfaces")
}
