# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# For bats: a board with a Mali GPU, and scripts that use mali-guest.sh.

# shellcheck source=tests/lib/board.bash
. "$(dirname "${BASH_SOURCE[0]}")/board.bash"

mali_board_start() {
	board_start --icount --dts "$TOP/tests/board/dts/mali.dts" \
		--add "$TOP/tests/lib/mali-guest.sh" "$@"
	guest 'modprobe -a board_clocks governor_simpleondemand'
}

# Run the script on standard input in the guest, and leave nothing loaded.
on_board() {
	guest ". /mali-guest.sh; trap clean_up EXIT; $(cat)"
}
