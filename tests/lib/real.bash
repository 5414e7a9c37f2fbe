# SPDX-License-Identifier: GPL-2.0-only
# For the tests on QEMU's models of real boards.

# shellcheck source=tests/lib/clocks.bash
. "$(dirname "${BASH_SOURCE[0]}")/clocks.bash"

# Load socstat, and compare its list with clk_summary. Prints the number of clks, those that
# socstat lists, those that are enabled, and those of them that it knows as enabled at their
# rate. Fails if it has a wrong rate or parent for any clk.
compare_with_summary() {
	on_board <<-'EOF'
		reload activity=1
		cat $socstat/clks >/tmp/listed
		awk '
			NR == FNR { rate[$1] = $2; enabled[$1] = $3; parent[$1] = $4; next }
			$2 !~ /^[0-9]+$/ || $1 == "socstat" { next }
			{
				depth = match($0, /[^ ]/)
				above[depth] = $1
				clks++
				on += $2 > 0
			}
			!($1 in rate) { next }
			rate[$1] != ($5 ? $5 : "-") || parent[$1] != (depth > 2 ? above[depth - 3] : "-") {
				print "socstat has", rate[$1], "and", parent[$1], "for", $0 >"/dev/stderr"
				wrong = 1
			}
			{
				listed++
				known += $2 > 0 && enabled[$1] == 1
			}
			END {
				print clks, listed, on, known
				exit wrong
			}' /tmp/listed /sys/kernel/debug/clk/clk_summary
	EOF
}
