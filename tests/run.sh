#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# Build, run the bats files given (or all), and end on a count.
set -euo pipefail
# shellcheck source=scripts/lib/common.sh
. "$(dirname "$0")/../scripts/lib/common.sh"
cd "$TOP"

files=("$@")
(($#)) || files=(tests/guest/*.bats tests/host/*.bats)
[[ $# != 0 || -z ${SHARED-} ]] || files+=(tests/data-checks/*.bats)
jobs=${JOBS:-$(nproc)}
logs=build/test-logs

say "Building"
make -s -j"$jobs" WERROR=1 userspace userspace-sanitized
tests/board/board --build
if grep -qE -- '--kernel[ =]debug' "${files[@]}"; then
	tests/board/board --kernel debug --build
fi
# BPF programs, like modules, are loaded only in guests.
export BOARD_PREBUILT=1 SOCSTAT_BACKEND=module
unset MAKEFLAGS MAKELEVEL

# A file's results are shown in one piece, since files run side by side.
run_file() {
	local log=$logs/${1//\//-}.tap

	SECONDS=0
	bats --tap --timing "$1" >"$log" 2>&1 </dev/null || grep -q '^not ok' "$log" ||
		echo "not ok $1 did not run to its end" >>"$log"
	flock "$logs" sed "1i# $1, ${SECONDS}s" "$log"
}
export -f run_file
export logs

say "Running ${#files[@]} test files, $jobs at a time"
rm -rf "$logs"
mkdir -p "$logs"
# shellcheck disable=SC2016 # the inner shell expands it
printf '%s\n' "${files[@]}" | xargs -P "$jobs" -n 1 bash -c 'run_file "$1"' -

awk '
	/^not ok/ { failed++; print FILENAME ": " $0 }
	/^ok .* # skip/ { skipped++; next }
	/^ok/ { passed++ }
	END {
		printf "%d passed, %d failed%s\n", passed, failed, skipped ? ", " skipped " skipped" : ""
		exit failed || !passed
	}' "$logs"/*.tap
