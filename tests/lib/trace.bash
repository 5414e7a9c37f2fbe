# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# For tests that write their own traces.

# Turns "MILLISECONDS EVENT: FIELDS" lines into a trace; other lines stay.
stamp() {
	awk '$1 ~ /^[0-9.]+$/ {
		printf "  sh-7  [000] ..... %.6f:%s\n", 100 + $1 / 1000, substr($0, length($1) + 1)
		next
	} { print }'
}

# gives 'NAME RATE MILLISECONDS, ...' [OPTION...], of the events on standard input.
gives() {
	local actual

	stamp | socstat residency --trace - --format tsv "${@:2}" >out 2>err || return
	actual=$(awk '{ printf "%s%s %s %g", (NR > 1 ? ", " : ""), $2, $3, $4 / 1e6 }' out)
	echo "actual: $actual"
	[[ $actual == "$1" ]]
}
