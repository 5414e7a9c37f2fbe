# SPDX-License-Identifier: GPL-2.0-only

@test "libFuzzer finds nothing in a short, seeded run on each parser" {
	cd "$BATS_TEST_DIRNAME/../fuzz"
	run ./run.sh
	echo "$output"
	[ "$status" = 0 ]
	[ "$(grep -c 'DONE' <<<"$output")" = "$(find . -name '*.c' | wc -l)" ]
}
