# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# shellcheck disable=SC2034,SC2154 # shared with the tests, and with bats' run
# For tests of the reader on the host. SOCSTAT may name another build of it.

bats_require_minimum_version 1.5.0
TOP=$(realpath "${BASH_SOURCE[0]%/*}/../..")
PLAIN_SOCSTAT=${SOCSTAT:-$TOP/build/socstat}
# reader-*.bats run under ASan and UBSan.
[[ ${BATS_TEST_FILENAME-} != */reader-*.bats ]] || : "${SOCSTAT:=$TOP/build/sanitized/socstat}"
SOCSTAT=${SOCSTAT:-$PLAIN_SOCSTAT}
BOARD=$TOP/tests/fixtures/board.snapshot
# Records that are newer than that fixture.
NEWER_RECORDS="clock_offline cpufreq policy2 0
$(<"$TOP/tests/fixtures/causes.records")"
POWERED_RECORDS=$(<"$TOP/tests/fixtures/powered.records")
PATH=${SOCSTAT%/*}:$PATH
# shellcheck source=tests/lib/wait.bash
source "$TOP/tests/lib/wait.bash"
# shellcheck source=tests/lib/json.bash
source "$TOP/tests/lib/json.bash"

# Or, as root, a reader with no --source would load BPF into this machine's kernel.
export SOCSTAT_BACKEND=module

# A sanitizer's verdict must not pass for an error that a test expects.
export ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99

# For a test of memory, or one too large for the sanitizers, which the fuzzers stand in for.
without_sanitizers() {
	SOCSTAT=$PLAIN_SOCSTAT
	PATH=${SOCSTAT%/*}:$PATH
}

# has_line FILE LINE...: each LINE is in FILE, whole.
has_line() {
	local line

	for line in "${@:2}"; do
		grep -qxF -- "$line" "$1" && continue
		printf 'no line "%s" in:\n%s\n' "$line" "$(head -n 200 "$1")" >&2
		return 1
	done
}

# refuses STATUS GLOB COMMAND...: prints nothing but one matching error line.
refuses() {
	run --separate-stderr "${@:3}"
	echo "status $status: $stderr"
	# shellcheck disable=SC2053 # it is a pattern
	[[ $status = "$1" && -z $output && ${#stderr_lines[@]} = 1 &&
		$stderr = socstat:\ $2 ]]
}

# accepted_everywhere SNAPSHOT [OPTION...]: others' parsers take each format.
accepted_everywhere() {
	local format scrape=$BATS_TEST_TMPDIR/scrape

	for format in openmetrics prometheus json; do
		socstat metrics --format "$format" --source "$@" >"$scrape.$format" ||
			return
	done
	promtool check metrics <"$scrape.prometheus" &&
		/usr/bin/python3 "$TOP/tests/lib/compare_formats.py" \
			"$scrape".{openmetrics,prometheus,json}
}

# server_start OPTION...: on a free loopback port; sets SERVER, URL, SERVER_LOG.
server_start() {
	SERVER_LOG=$BATS_TEST_TMPDIR/server.log
	: >"$SERVER_LOG"
	socstat serve --web.listen-address 127.0.0.1:0 "$@" >"$SERVER_LOG" 2>&1 3>&- &
	SERVER=$!
	eventually grep -q 'serving http://127' "$SERVER_LOG" || return
	URL=$(grep -o 'http://127[0-9.:]*' "$SERVER_LOG")
}

# connect: opens a connection to the server, as descriptor $CLIENT.
connect() {
	exec {CLIENT}<>"/dev/tcp/127.0.0.1/${URL##*:}"
}

# Fails unless SIGTERM ends the server cleanly.
server_stop() {
	local server=${SERVER-}

	SERVER=
	[[ $server ]] || return 0
	kill "$server"
	wait "$server" || {
		cat "$SERVER_LOG"
		return 1
	}
}

# The fixture with its newer records.
newer_board() {
	sed '$d' "$BOARD" && printf '%s\nend\n' "$NEWER_RECORDS"
}

# board_at SECONDS: the snapshot that long after $BOARD's.
board_at() {
	/usr/bin/python3 "$TOP/tests/lib/growing_board.py" at "$1"
}

# growing_start PATH [FILE...]: each read of PATH finds the next FILE, or
# without any, the board a second older.
growing_start() {
	/usr/bin/python3 "$TOP/tests/lib/growing_board.py" fifo "$@" 3>&- &
	GROWING=$!
	eventually test -p "$1"
}

growing_stop() {
	[[ -z ${GROWING-} ]] || kill "$GROWING"
}

# says FILE TEXT...: each TEXT is in FILE, however it is spaced or wrapped.
says() {
	local text all

	all=$(tr -s '[:space:]' ' ' <"$1")
	for text in "${@:2}"; do
		[[ $all = *"$text"* ]] && continue
		printf 'no "%s" in:\n%s\n' "$text" "$(<"$1")" >&2
		return 1
	done
}

# fits_a_terminal FILE: plain ASCII, in 80 columns.
fits_a_terminal() {
	[[ -s $1 ]] && ! LC_ALL=C grep -E '.{81}|[^ -~]' "$1"
}

# browse URL [VERB ARGUMENT]...: browser.py lists the verbs.
browse() {
	/usr/bin/python3 "$TOP/tests/lib/browser.py" "$@" 3>&-
}
