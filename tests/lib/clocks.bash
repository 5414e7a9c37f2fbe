# SPDX-License-Identifier: GPL-2.0-only

# shellcheck source=tests/lib/board.bash
. "$(dirname "${BASH_SOURCE[0]}")/board.bash"

# Run standard input in the guest, with the words of its /etc/clocks.sh. Guest
# time runs on between two calls, so a measurement belongs within one.
on_board() {
	guest "backend=${BACKEND:-module}; . /etc/clocks.sh
$(cat)"
}

# Likewise, for the module and then, after the test's setup again, for BPF.
# The argument, if any, is a feature that only the BPF half needs.
on_both() {
	local script reason

	script=$(cat)
	on_board <<<"$script" || return
	if reason=$(board_lacks bpf || board_lacks "${1-}"); then
		echo "# The next test skipped its BPF half: $reason" >&3
		return
	fi
	echo 'The module passed. Now through BPF:'
	BACKEND=bpf setup && BACKEND=bpf on_board <<<"$script"
}
