#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# calibrate, against Dr Kris Nikov's measurements of an ODROID-XU3. docs/tested.md has the figures.

load ../lib/reader

setup() { cd "$BATS_TEST_TMPDIR" || return; }

# The mean error in percent, with each program in turn left out of the fit and then predicted.
cross_validate() {
	local table=$SHARED/data/xu3/$1.csv program

	for program in $(sed 1d "$table" | cut -d, -f1 | uniq | sort -u); do
		grep -v "^$program," "$table" >runs.csv
		socstat calibrate --clock cpufreq/policy4 --table runs.csv --output model >/dev/null 2>&1 || return
		grep "^$program," "$table" | tr , ' ' | awk '
			FILENAME == "model" { base[$2] = $3; busy[$2] = $4; next }
			{ error = (base[$3] + busy[$3] * $7 / $3 / $5) / $6 - 1; print error < 0 ? -error : error }' model -
	done | awk '{ sum += $1 } END { printf "%.1f\n", 100 * sum / NR }'
}

@test "the errors on programs that were left out are those in the docs" {
	local suite error

	for suite in cbench parsec; do
		error=$(cross_validate $suite)
		echo "$suite: $error"
		grep -i "^| $suite.*| $error% |" "$TOP/docs/tested.md"
	done
}
