# SPDX-License-Identifier: GPL-2.0-only

# shellcheck source=tests/lib/board.bash
. "$(dirname "${BASH_SOURCE[0]}")/board.bash"

# Run standard input in the guest, with the words of its /etc/clocks.sh. Guest
# time runs on between two calls, so a measurement belongs within one.
on_board() {
	guest ". /etc/clocks.sh
$(cat)"
}
