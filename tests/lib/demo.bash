# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# make demo, and the tutorial that goes with it. Load board.bash first.

# shellcheck source=tests/lib/port.bash
. "${BASH_SOURCE[0]%/*}/port.bash"
# shellcheck source=tests/lib/wait.bash
. "${BASH_SOURCE[0]%/*}/wait.bash"

# demo_start SCENE: sets PORT, and DEMO to its process group.
demo_start() {
	PORT=$(free_port)
	export PORT
	# A process group of its own, with SIGINT not ignored, as at a terminal.
	SCENE=$1 setsid env --default-signal=INT "$TOP/tests/board/demo" >"$BATS_FILE_TMPDIR/log" 2>&1 3>&- &
	export DEMO=$!
	until grep -q Ctrl-C "$BATS_FILE_TMPDIR/log"; do
		kill -0 "$DEMO" || { cat "$BATS_FILE_TMPDIR/log" && false; }
		sleep 0.2
	done
}

demo_stop() { kill -- "-$DEMO" 2>/dev/null || true; }

# The words of standard input, each on a line. Numbers, bars and punctuation differ between runs.
words() { tr -cs 'A-Za-z_/' '\n' | grep . | sort -u; }

# prints COMMAND TEXT: the command's output has the words of TEXT. One in six may be missing, since
# a sentence's details vary. It then waits, or the next try would keep the board busy.
prints() {
	local missing

	if TZ=UTC PATH=$TOP/build:$PATH bash -c "${1//9998/$PORT}" >printed 2>&1 || [[ $2 == FAIL* ]]; then
		missing=$(comm -23 <(words <<<"$2") <(words <printed) | wc -l)
		((6 * missing > $(words <<<"$2" | wc -l))) || return 0
	fi
	sleep 4
	false
}

# follow_tutorial HEADING: runs each command of that section, until the board has had time to show it.
follow_tutorial() {
	local block count=0

	cd "$BATS_TEST_TMPDIR" || return
	while IFS= read -r -d '' block; do
		block=${block#'$ '}
		eventually prints "${block%%$'\n'*}" "${block#*$'\n'}" || { echo "$block" && cat printed && return 1; }
		count=$((count + 1))
	done < <(sed -n "/^## $1/,/^## /p" "$TOP/docs/tutorial.md" |
		awk '/^```$/ && shown { printf "%c", 0; shown = 0 } shown; /^```console/ { shown = 1 }')
	((count > 1))
}
