# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# For a benchmark of recordings: builds the reader, and moves to a folder that is removed at exit.

# shellcheck source=tests/lib/bench.bash
. "${BASH_SOURCE[0]%/*}/bench.bash"

make -s -C "$TOP" userspace OUT=build/bench BPF=0
socstat=$TOP/build/bench/socstat
work=$(mktemp -d)
child= # a process to end at exit
trap '[[ -z $child ]] || kill "$child"; rm -r "$work"' EXIT
cd "$work" || exit

helper() { python3 -B "$TOP/tests/lib/$1.py" "${@:2}"; }

# record_hour LOAD [WRAPPER...]: of the board that docs/fleet.md counts, into the folder LOAD.
record_hour() {
	rm -rf snapshots source
	mkdir snapshots
	helper fleet_board "$1" snapshots
	python3 -B "$TOP/tests/lib/growing_board.py" fifo source snapshots/000 snapshots/* >&2 &
	child=$!
	until [[ -p source ]]; do sleep 0.1; done
	"${@:2}" "$socstat" record --source source --output "$1" --interval 10ms 360
	kill "$child"
	child=
}

# repeat_for_week HOUR: into the folder week.
repeat_for_week() {
	mkdir week
	helper recording pace "$1"
	helper fleet_board week "$1" week
}
