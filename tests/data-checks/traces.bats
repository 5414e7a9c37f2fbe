#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Reference traces, each with what Perfetto's definition gives for its vendor events.

load ../lib/reader

gives_expected() {
	local trace=$SHARED/data/traces/$1

	socstat residency --trace "$trace.txt" --format perfetto "${@:2}" |
		jq -S . | diff <(jq -S . "$trace.expected.json") -
}

@test "Perfetto's test vector gives its expected result" {
	gives_expected perfetto-dvfs
}

@test "a Qualcomm phone's trace gives its expected result" {
	gives_expected qualcomm-phone --residency.include 'vendor/*'
}

@test "that phone's CPUs fall into its two clusters" {
	run socstat residency --trace "$SHARED/data/traces/qualcomm-phone.txt" --format snapshot
	[ "$(grep '^clock_info' <<<"$output" | cut -d' ' -f3,5 | xargs)" = 'policy0 0-3 policy4 4-7' ]
}

@test "traces and snapshots from other tools give their expected results" {
	python3 "$SHARED/data/field/check.py" "$SOCSTAT" "$SHARED/data/field"
}
