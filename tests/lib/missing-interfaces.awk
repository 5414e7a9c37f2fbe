# SPDX-License-Identifier: GPL-2.0-only
# awk -f missing-interfaces.awk TODAY RELEASED, on two outputs of list-interfaces.sh.
# Prints each released line that today's section of the same title lacks, and
# then fails. Today's may have more lines, and more columns at the end of a record.

/^# / {
	section = $0
	next
}

FILENAME == ARGV[1] {
	line = $0
	do
		have[section, line]++
	while ($1 != "file" && sub(/ [^ ]*$/, "", line))
	next
}

{ checked++ }

# Masking makes some lines equal, so count them.
have[section, $0]-- <= 0 {
	print section ": missing: " $0
	missing++
}

END { exit missing || !checked }
