# SPDX-License-Identifier: GPL-2.0-only
# For the tests on QEMU's models of real boards.

# shellcheck source=tests/lib/clocks.bash
. "$(dirname "${BASH_SOURCE[0]}")/clocks.bash"

# Load socstat, and compare its list with clk_summary. Prints the number of clks, those that
# socstat lists, those that are enabled, and those of them that it knows as enabled at their
# rate. Fails if it has a wrong rate or parent for any clk.
compare_with_summary() {
	on_board <<-'EOF'
		reload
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

# After compare_with_summary: how many of the clks that clk_summary calls enabled are so in the
# reader's metrics, at their rates. Fails below 95%.
known_with_debugfs() {
	on_board <<-'EOF'
		socstat metrics >/tmp/scrape
		awk '
			NR == FNR { value[$1] = $2; next }
			$2 !~ /^[0-9]+$/ || !$2 { next }
			{
				labels = "{source=\"clk\",clock=\"" $1 "\"}"
				on++
				known += value["socstat_clock_active" labels] == 1 &&
					value["socstat_clock_rate_hertz" labels] + 0 == $5
			}
			END {
				print known
				exit known < 0.95 * on
			}' /tmp/scrape /sys/kernel/debug/clk/clk_summary
	EOF
}

# A board that has just booted has nothing to blame, and every switch is on.
why_is_quiet() {
	on_board <<-'EOF'
		sleep 1
		socstat why --format json | tee /tmp/why >&2
		socstat why --format json 11 | tee -a /tmp/why >&2
		expect "$(grep -c '"kind":"\(left_enabled\|device_awake\|frequent_wakeups\)"\|"command"\|uclamp' /tmp/why)" 0
	EOF
}
