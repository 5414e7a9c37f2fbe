# SPDX-License-Identifier: GPL-2.0-only
# Two outputs of `socstat residency --format tsv` after one random-load agree to
# 0.1%, at every rate but the parked ones, in at least "rows" rows.

$3 ~ /^(1|2|4|408000000|600000000)$/ || ($2 ~ /memory/ && $3 == 400000000) { next }
{
	key = $1 "/" $2 " at " $3
	keys[key]
	ns[FILENAME == ARGV[1], key] = $4
}
END {
	for (key in keys) {
		first = ns[1, key]
		second = ns[0, key]
		if ((first - second) ^ 2 > (first / 1000) ^ 2) {
			print key ": " first " against " second
			wrong++
		}
		count++
	}
	print count " rows compared"
	exit wrong || count < rows
}
