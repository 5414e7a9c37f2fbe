#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# What earlier releases saved still opens, and gives the output that it gave then.

load ../lib/reader

# Outputs may gain metrics, and they name the reader's own release.
without_additions() {
	sed -E 's/(build_info.*version[=":]+|this reader is )[0-9.]+/\1RELEASE/' "$1" |
		grep -vE 'socstat_clock_(active_cycles|known_active_seconds|cpu)[_ ]'
}

@test "each command prints what release 0.1.0 printed from the same files" {
	local release=$TOP/tests/fixtures/release-0.1.0 name command compared=0

	while read -r name command; do
		echo "$name: $command"
		cp -r "$release/input" "$BATS_TEST_TMPDIR/$name"
		cd "$BATS_TEST_TMPDIR/$name"
		bash -ec "$command" </dev/null >printed
		diff <(without_additions "$release/output/$name") <(without_additions printed)
		compared=$((compared + 1))
	done < <(grep -v '^#' "$release/commands")
	[[ $compared = $(find "$release/output" -type f | wc -l) ]]
}
