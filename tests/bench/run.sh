#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# Run the benchmarks given, or all. Fails if one misses its bar.
set -euo pipefail
# shellcheck source=scripts/lib/common.sh
. "$(dirname "$0")/../../scripts/lib/common.sh"
cd "$TOP"
unset MAKEFLAGS MAKELEVEL

(($#)) || set -- tests/bench/[0-9]*.sh
missed=()
for bench; do
	say "$bench"
	"$bench" || missed+=("$bench")
done
((${#missed[@]} == 0)) || die "missed a bar, or failed: ${missed[*]}"
