# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# Words for a board with causes.dts, inside the guest.

# tell MODULE WORD...: a command of board_MODULE.c.
tell() {
	local module=$1

	shift
	echo "$*" >"/sys/kernel/debug/board_$module"
}

# heat SENSOR: one rising reading over the trip, for which step_wise goes one rate down.
heat() {
	tell thermal temperature "$1" 86000
}

# Older kernels come back one rate for each reading.
cool() {
	for temperature in 44000 43000 42000 41000 40000; do
		tell thermal temperature "$1" $temperature
	done
}
