#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# Build, run the bats files given (or all), and end on a count. Guest tests that
# name no kernel run on each of $KERNELS, where "default" leaves it to the file.
set -euo pipefail
# shellcheck source=scripts/lib/common.sh
. "$(dirname "$0")/../scripts/lib/common.sh"
cd "$TOP"

files=("$@")
(($#)) || files=(tests/guest/*.bats tests/host/*.bats)
[[ $# != 0 || -z ${SHARED-} ]] || files+=(tests/data-checks/*.bats)
# The slowest start first, so that no core sits idle at the end.
slowest='/(stress.*|faults|hungry|gki|kunit|limits|mali-safety|scaling|bpf|clk|energy|page|reader|reader-record|record|prometheus|fleet)[.]bats'
mapfile -t files < <(printf '%s\n' "${files[@]}" |
	awk -v slowest="$slowest" '{ print $0 !~ slowest, $0 }' | sort -s -k1,1 | cut -d' ' -f2-)
# More than the cores, since a test also waits: for a scrape, a browser or a timeout.
jobs=${JOBS:-$(($(nproc) * 3 / 2))}
logs=build/test-logs

read -ra kernels <<<"${KERNELS:-default}"
runs=()
for file in "${files[@]}"; do
	if [[ $file == *guest/* ]] && ! grep -e '--kernel ' "$file" | grep -qv BOARD_KERNEL; then
		runs+=("${kernels[@]/%/:$file}")
	else
		runs+=("default:$file")
	fi
done

say "Building"
make -s -j"$jobs" WERROR=1 userspace userspace-sanitized
{
	printf '%s\n' "${kernels[@]/#default/${BOARD_KERNEL:-6.12}}"
	printf '%s\n' "${runs[@]}" | sed -n 's/^default://p' |
		xargs -r sed -n 's/.*board_start.* --kernel \([a-z]\+\) .*/\1/p'
} | sort -u | xargs -n 1 tests/board/board --build --kernel
# BPF programs, like modules, are loaded only in guests.
export BOARD_PREBUILT=1 SOCSTAT_BACKEND=module
unset MAKEFLAGS MAKELEVEL KERNELS

# A file's results are shown in one piece, since files run side by side.
run_file() {
	local kernel=${1%%:*} name=${1#default:}
	local log=$logs/${name//\//-}.tap

	[[ $kernel == default ]] || export BOARD_KERNEL=$kernel
	SECONDS=0
	bats --tap --timing "${1#*:}" >"$log" 2>&1 </dev/null || grep -q '^not ok' "$log" ||
		echo "not ok $name did not run to its end" >>"$log"
	flock "$logs" sed "1i# $name, ${SECONDS}s" "$log"
}
export -f run_file
export logs

say "Running ${#runs[@]} test files, $jobs at a time"
rm -rf "$logs"
mkdir -p "$logs"
# shellcheck disable=SC2016 # the inner shell expands it
printf '%s\n' "${runs[@]}" | xargs -P "$jobs" -n 1 bash -c 'run_file "$1"' -

awk '
	/^not ok/ { failed++; print FILENAME ": " $0 }
	/^ok .* # skip/ { skipped++; next }
	/^ok/ { passed++ }
	END {
		printf "%d passed, %d failed%s\n", passed, failed, skipped ? ", " skipped " skipped" : ""
		exit failed || !passed
	}' "$logs"/*.tap
