# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Recordings of given snapshots. Load reader.bash first.

# The night of night.py, which this release's format 1 recorded. Never regenerate it.
# shellcheck disable=SC2034 # for the tests
NIGHT=$TOP/tests/fixtures/recording-1
export TZ=UTC

recording_py() { /usr/bin/python3 "$TOP/tests/lib/recording.py" "$@"; }
night_py() { /usr/bin/python3 "$TOP/tests/lib/night.py" "$@"; }

# record_files FOLDER FILE...: a sample of each, as if 10 s apart. It passes on $RECORD_OPTIONS.
# shellcheck disable=SC2034 # RECORDED_BYTES is for the tests
record_files() {
	rm -f source
	# The recorder reads its source once as it starts.
	growing_start source "$2" "${@:2}" || return
	# shellcheck disable=SC2086 # it is several words
	socstat record --source source --output "$1" --interval 10ms ${RECORD_OPTIONS-} $(($# - 1)) || return
	growing_stop
	GROWING=
	# Before the files are compressed again.
	RECORDED_BYTES=$(cat "$1"/*.gz | wc -c)
	recording_py pace "$1"
}

# figure SUBJECT FIGURE OPTION...
figure() {
	socstat show --format tsv "${@:3}" | awk -F '\t' -v key="$1 $2" '$1 " " $2 == key { print $4 }'
}
