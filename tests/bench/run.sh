#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# Run the benchmarks given, or all. Fails if one is worse than its guard.
set -euo pipefail
# shellcheck source=scripts/lib/common.sh
. "$(dirname "$0")/../../scripts/lib/common.sh"
cd "$TOP"
unset MAKEFLAGS MAKELEVEL

(($#)) || set -- tests/bench/[0-9]*.sh
failed=()
for bench; do
	say "$bench"
	"$bench" || failed+=("$bench")
done
((${#failed[@]} == 0)) || die "worse than a guard, or failed: ${failed[*]}"
