# SPDX-License-Identifier: GPL-2.0-only
# The other reader-*.bats again, on the build with ASan and UBSan. The fuzzers stand in
# for the tests that are tagged "large".

@test "the reader's tests pass under ASan and UBSan" {
	local file files=()

	export SOCSTAT=$BATS_TEST_DIRNAME/../../build/sanitized/socstat
	ASAN_OPTIONS=help=1 "$SOCSTAT" --version 2>&1 | grep -q AddressSanitizer
	for file in "$BATS_TEST_DIRNAME"/reader-*.bats; do
		[[ $file -ef $BATS_TEST_FILENAME ]] || files+=("$file")
	done
	run bats --tap --filter-tags '!large' "${files[@]}" 3>&-
	grep -v '^ok' <<<"$output"
	[ "$status" = 0 ]
}
