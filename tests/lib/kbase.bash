# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# For bats: a board for the stand-ins of kbase, and scripts that use kbase-guest.sh.

# shellcheck source=tests/lib/board.bash
. "$(dirname "${BASH_SOURCE[0]}")/board.bash"

kbase_board_start() {
	board_start --icount --add "$TOP/tests/lib/mali-guest.sh" \
		--add "$TOP/tests/lib/kbase-guest.sh" "$@"
}

# Run the script on standard input in the guest, and leave nothing loaded.
with_kbase() {
	guest ". /kbase-guest.sh; trap clean_up_kbase EXIT; $(cat)"
}
