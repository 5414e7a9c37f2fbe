#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# Fuzz the targets named, or all: tests/fuzz/NAME.c, from seeds/NAME/.
# A run is short and seeded. With FUZZ_SECONDS it is that long, and random.
set -euo pipefail
# shellcheck source=scripts/lib/common.sh
. "$(dirname "$0")/../../scripts/lib/common.sh"
cd "$TOP"

names=("$@")
(($#)) || mapfile -t names < <(basename -s .c tests/fuzz/*.c)
limits=(-seed=1 -runs=3000 -reload=0)
[[ -z ${FUZZ_SECONDS-} ]] || limits=("-max_total_time=$FUZZ_SECONDS")

make -s -j"$(nproc)" -f tests/fuzz/build.mk "${names[@]/#/build/fuzz/targets/}"
for name in "${names[@]}"; do
	corpus=build/fuzz/corpus/$name
	rm -rf "$corpus"
	mkdir -p "$corpus"
	# The target's own output is closed; libFuzzer's and a sanitizer's is not.
	if ! "build/fuzz/targets/$name" "${limits[@]}" -timeout=30 -close_fd_mask=3 \
		-print_funcs=0 "-artifact_prefix=build/fuzz/$name-" \
		"$corpus" "tests/fuzz/seeds/$name" 2>"$corpus.log"; then
		tail -n 60 "$corpus.log" >&2
		die "$name failed; to repeat it, give build/fuzz/targets/$name the file named above"
	fi
	echo "$name: $(grep -a DONE "$corpus.log")"
done
