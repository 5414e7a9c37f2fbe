#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# What earlier releases saved still opens, and gives the output that it gave then.

load ../lib/reader

export TZ=UTC

# served ROUTE OPTION...: the reply of a server with those options.
served() {
	local status=0

	server_start "${@:2}" && curl -fsS --noproxy '*' "$URL$1" || status=$?
	server_stop && return "$status"
}

# each_command FIXTURE COMPARE: runs each of the fixture's commands in a copy of its input,
# then COMPARE RELEASED_FILE TODAY_FILE. Fails if either does, or if an output has no command.
each_command() {
	local release=$TOP/tests/fixtures/$1 name command released compared=0 failed=()

	export -f served server_start server_stop eventually
	while read -r name command; do
		cp -r "$release/input" "$BATS_TEST_TMPDIR/$name"
		cd "$BATS_TEST_TMPDIR/$name" || return
		released=$release/output/$name
		[[ -e $released ]] || released+=.gz
		if bash -ec "$command" </dev/null >printed && "$2" "$released" printed; then
			compared=$((compared + 1))
		else
			echo "failed: $name: $command"
			failed+=("$name")
		fi
	done < <(grep -v '^#' "$release/commands")
	echo "$compared are the same. These are not: ${failed[*]}"
	[[ ${#failed[@]} = 0 && $compared = $(find "$release/output" -type f | wc -l) ]]
}

same_as_3c1bd92() { /usr/bin/python3 "$TOP/tests/lib/same_output.py" "$@"; }

@test "each command and route prints what 3c1bd92 printed from the same files" {
	each_command release-3c1bd92 same_as_3c1bd92
}

@test "delta goes on from a state that 3c1bd92 saved of a recording" {
	cd "$BATS_TEST_TMPDIR"
	cp -r "$TOP"/tests/fixtures/release-3c1bd92/input/{recording,recording.state} .
	socstat delta --state recording.state --source recording --format json >out
	says out '"sequence":2' '"elapsed_ns":0' '"restart":false'
}

# The rest is for 6898e5d, the first release to call itself 0.1.0.

# Outputs may gain metrics, and they name the reader's own release. A state's
# checksum changes with any added column; the delta commands check the released ones.
without_additions() {
	sed -E 's/(build_info.*version[=":]+|this reader is )[0-9.]+/\1RELEASE/
		s/^(socstat-state 1) [0-9]+$/\1 CHECKSUM/
		/\tsocstat_board_info\t/d
		/"sequence":/s/"board":"[^"]*",//' "$1" |
		grep -vE 'socstat_clock_(active_cycles|known_active_seconds|cpus?|at_top_seconds)[_ {"]'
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

# Those are laid out otherwise now. The residency command still has their numbers.
without_tables_of_clks() {
	awk '/^[^ ]/ { skip = /^(clk|vendor)\/.* mean / } !skip && NF'
}

comparable() { without_additions "$1" | without_corrections | without_tables_of_clks; }

# same_records RELEASED TODAY: a record may gain columns, which an old file leaves unknown.
same_records() {
	awk 'FILENAME == ARGV[1] { released[FNR] = $0; next }
		{ while ($0 != released[FNR] && sub(/ -$/, "")); print }' "$1" "$2" | diff "$1" -
}

# Its diff was wrong across a suspend, so that comparison goes. Of the others, today's has fewer
# rows, in another order.
diff_rows() {
	sed -E '/^B: suspend/,/^B: withheld/d; s/^,|,$//' "$1" | grep -E '^[a-z]+/[^ ]+ .*  |^[{]"subject"' |
		grep -vE '^cpufreq/[^ ]+ load |"cpufreq/[^"]+","figure":"load"' | sort -u
}

same_as_6898e5d() {
	if [[ $1 == */diff* ]]; then
		diff_rows "$1" >released && diff_rows "$2" >today && ! comm -13 released today | grep . &&
			((2 * $(wc -l <today) > $(wc -l <released)))
	else
		comparable "$1" >released && comparable "$2" >today && [[ -s released ]] &&
			same_records released today
	fi
}

@test "each command prints what 6898e5d printed from the same files" {
	each_command release-0.1.0 same_as_6898e5d
}
