#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# What earlier releases saved still opens, and gives the output that it gave then.

load ../lib/reader

# Outputs may gain metrics, and they name the reader's own release. A state's
# checksum changes with any added column; the delta commands check the released ones.
without_additions() {
	sed -E 's/(build_info.*version[=":]+|this reader is )[0-9.]+/\1RELEASE/
		s/^(socstat-state 1) [0-9]+$/\1 CHECKSUM/
		/\tsocstat_board_info\t/d
		/"sequence":/s/"board":"[^"]*",//' "$1" |
		grep -vE 'socstat_clock_(active_cycles|known_active_seconds|cpu)[_ ]'
}

# What has been corrected since: the rate now is not shown as a speed, a mean that
# leaves out some time is marked, and doctor says whether dumps arrive.
without_corrections() {
	sed -E '/^# HELP socstat_clock_rate_hertz /d
		/ dumps arrive$/d
		/ mean .* changes?$/ { s/ now [^ ]+( [kMG]?Hz)?//; s/ ~/ /; s/ +/ /g }
		s/"includes_suspend":false,//
		/^\],"followers":\[$/d'
}

comparable() { without_additions "$1" | without_corrections; }

# same_records RELEASED TODAY: a record may gain columns, which an old file leaves unknown.
same_records() {
	awk 'FILENAME == ARGV[1] { released[FNR] = $0; next }
		{ while ($0 != released[FNR] && sub(/ -$/, "")); print }' "$1" "$2" | diff "$1" -
}

@test "each command prints what release 0.1.0 printed from the same files" {
	local release=$TOP/tests/fixtures/release-0.1.0 name command compared=0

	while read -r name command; do
		echo "$name: $command"
		cp -r "$release/input" "$BATS_TEST_TMPDIR/$name"
		cd "$BATS_TEST_TMPDIR/$name"
		bash -ec "$command" </dev/null >printed
		comparable "$release/output/$name" >released
		# That release's text was wrong across a suspend. diff-json checks the rest.
		[[ $name = diff ]] || same_records released <(comparable printed)
		compared=$((compared + 1))
	done < <(grep -v '^#' "$release/commands")
	[[ $compared = $(find "$release/output" -type f | wc -l) ]]
}
