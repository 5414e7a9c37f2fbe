# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# Words for tests of residency, inside the guest.

socstat=/sys/kernel/socstat
clock=$socstat/clock

# Each argument is a command of board_script.c.
script() {
	printf '%s\n' "$@" >/tmp/script
	dd if=/tmp/script of=/sys/kernel/debug/board_script bs=1M status=none
}

# Load socstat afresh, with these parameters.
reload() {
	[ ! -d /sys/module/socstat ] || rmmod socstat
	modprobe socstat "$@"
}

# Unload those of these modules that are loaded.
without() {
	for module; do
		[ ! -d "/sys/module/$module" ] || rmmod "$module"
	done
}

# A folder follows its clock's first event by a moment.
await() {
	for _ in $(seq 500); do
		[ ! -e "$clock/$1/total_ns" ] || return 0
		usleep 10000
	done
	echo "no clock $1" >&2
	return 1
}

buckets() {
	cat "$clock/$1/residency_ns"
	echo "other $(cat "$clock/$1/other_ns")"
	echo "unknown $(cat "$clock/$1/unknown_ns")"
}

# What SOURCE/NAME is being charged to: a rate, "other" or "unknown".
growing() {
	await "$1"
	buckets "$1" >/tmp/before
	usleep 10000
	buckets "$1" | grep -vxFf /tmp/before | cut -d' ' -f1 | xargs
}

# The word that status has for a source.
state_of() {
	awk -v source="$1" '$1 == source { print $2 }' $socstat/status
}

# expect ACTUAL EXPECTED
expect() {
	[ "$1" = "$2" ] && return
	printf 'expected: %s\n  actual: %s\n' "$2" "$1" >&2
	return 1
}

# near ACTUAL EXPECTED TOLERANCE, which may be a percentage of EXPECTED.
near() {
	awk -v a="$1" -v b="$2" -v slack="$3" 'BEGIN {
		if (slack ~ /%/)
			slack = b * slack / 100
		exit !(a != "" && b != "" && a - b <= slack + 0 && b - a <= slack + 0)
	}' && return
	echo "'$1' is not within $3 of '$2'" >&2
	return 1
}

# ns_at SOURCE/NAME RATE
ns_at() {
	awk -v rate="$2" '$1 == rate { print $2 }' "$clock/$1/residency_ns"
}

# truth_at NAME RATE [COLUMN], by the board's own record.
truth_at() {
	awk -v name="$1" -v rate="$2" -v column="${3:-3}" \
		'$1 == name && $2 == rate { print $column }' /sys/kernel/debug/board_truth
}

rates_of() {
	cut -d' ' -f1 "$clock/$1/residency_ns" | xargs
}

now_ns() {
	awk '/^now at/ { print $3; exit }' /proc/timer_list
}
