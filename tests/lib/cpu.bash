# SPDX-License-Identifier: GPL-2.0-only

# shellcheck source=tests/lib/board.bash
. "$(dirname "${BASH_SOURCE[0]}")/board.bash"

# Run standard input in the guest, with the words of its /etc/cpu.sh.
on_board() {
	guest ". /etc/cpu.sh
$(cat)"
}
