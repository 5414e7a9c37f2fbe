# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# Words for tests of devices and wake-ups, inside the guest.

# shellcheck source=tests/board/rootfs/etc/causes.sh
. /etc/causes.sh
# shellcheck source=tests/board/rootfs/etc/cgroups.sh
. /etc/cgroups.sh

# Each argument is a command of board_power.c.
power() {
	printf '%s\n' "$@" >/sys/kernel/debug/board_power
}

# device_column DEVICE COLUMN: 5 is the active time, and 6 the suspended time.
device_column() {
	awk -v name="$1" -v column="$2" '$1 == "device" && $2 == name { print $column }' /dev/socstat
}

# holders DEVICE: each "OWNER/SORT" that has held it for more than 50 ms.
holders() {
	awk -v name="$1" '$1 == "device_holder" && $2 == name && $6 > 5e7 { print $3 "/" $5 }' /dev/socstat | sort | xargs
}

# line_of FILE NAME...: the value of that line in a file below /sys/kernel/socstat, or 0.
line_of() {
	local file=$1

	shift
	awk -v name="$* " 'index($0, name) == 1 { value = $NF } END { printf "%.0f\n", value }' "/sys/kernel/socstat/$file"
}

# times_of FOLDER: a device's active and suspended milliseconds by the kernel, and then by socstat.
# One process reads both, so that they are of nearly one moment.
times_of() {
	awk -v name="${1##*/}" '
		FILENAME != "/dev/socstat" { printf "%s ", $1 }
		$1 == "device" && $2 == name { printf "%.0f %.0f\n", $5 / 1e6, $6 / 1e6 }' \
		"$1/power/runtime_active_time" "$1/power/runtime_suspended_time" /dev/socstat
}

# times_agree BEFORE AFTER, both from times_of.
times_agree() {
	# shellcheck disable=SC2086 # eight numbers
	set -- $1 $2
	echo "the kernel has $(($5 - $1)) and $(($6 - $2)) ms, and socstat $(($7 - $3)) and $(($8 - $4))"
	near $(($7 - $3)) $(($5 - $1)) 1% && near $(($8 - $4)) $(($6 - $2)) 1%
}
