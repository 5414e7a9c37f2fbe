#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# socstat check. In the fixture, policy0 has a mean of 900 MHz, and policy2 is capped for 40%.

load ../lib/reader
load ../lib/recording

setup() {
	cd "$BATS_TEST_TMPDIR" || return
	newer_board >board
}

teardown() { growing_stop; }

check() { socstat check --source board "$@"; }

# runs FOLDER MHZ...: a run at each of those mean rates.
runs() {
	local mhz number=0

	mkdir -p "$1"
	for mhz in "${@:2}"; do
		number=$((number + 1))
		printf '%s\n' 'socstat 1' 'session 01' 'loaded_ns 0' 'boottime_ns 1000000000' \
			'clock cpufreq policy0 hz - 0 1000000000 0 0' "residency cpufreq policy0 ${mhz}000000 1000000000" \
			end >"$1/$number.snapshot"
	done
}

@test "each subject's value is printed beside its bound, and one failure fails" {
	run -1 check 'cpufreq/* capped < 5%' 'cpufreq/policy0 mean >= 900MHz'
	diff - <(echo "$output") <<-EOF
		PASS cpufreq/policy0 capped is 0.0%; the rule is < 5%
		FAIL cpufreq/policy2 capped is 40.0%; the rule is < 5%
		PASS cpufreq/policy0 mean is 900 MHz; the rule is >= 900MHz
		2 passed, 1 failed
	EOF
}

@test "units, operators and figures with items are as people type them" {
	check 'cpufreq/policy0 mean<1.2 GHz' 'cpufreq/policy0  mean == 900000 khz' 'cpufreq/policy2 capped <= 0.4' \
		'cpufreq/policy0 at 0.6GHz = 75%' '* temperature > 85°C' 'cpufreq/policy0 capped by thermal == 0' \
		'gpu/* external_read_bytes == 480MB/s' 'cpu/cortex-a55 cycles != 1G/s' 'system elapsed < 2min' \
		'meter/* power == 1500 mW' 'cpufreq/policy0 delivered / requested < 80%'
	run -1 check 'cpufreq/policy2 capped < 40%'
}

@test "every figure that show lists can be judged, and has that value" {
	# Each total covers the whole session.
	sed -i '/^[a-z_]* \(clk\|vendor\) /d' board
	socstat show --source board --format tsv | awk -F '\t' 'NR > 1 && $1 $2 !~ /web.*energy/ {
		print $1, $2, "==", $3 == "share" ? sprintf("%.15g%%", 100 * $4) : $4 }' >rules
	(($(wc -l <rules) > 100))
	check --rules rules >out || { grep FAIL out && false; }
}

@test "a gate never passes because it was blind" {
	run -1 check 'cpufreq/policy7 capped < 5%'
	[[ $output == 'FAIL cpufreq/policy7 matches no subject'* ]]
	run -1 check 'cpufreq/* active > 0'
	[[ $output == *'FAIL cpufreq/policy2 active has no value'* ]]
	run -1 check 'vendor/* mean != 1GHz'
	run -1 check 'cpufreq/* IPC != 0'
	run -1 check 'cpufreq/policy0 at 600 < 5%'
	run -1 check 'cpufreq/policy0 at 601MHz < 5%'
	sed 's/^\(meter rail [0-9]*\) [0-9]* [0-9]*/\1 1500000 1000000000/' board >glimpse
	run -1 socstat check --source glimpse 'meter/rail energy < 10J'
	sed '/^[a-z_]* clk /d; /^end/i status clk failed no probe' board >blind
	run -1 socstat check --baseline board --source blind 'clk/* active change < 10%'
	sed 's/^session .*/session 01/' board >rebooted
	cp board live
	run -1 socstat check --source live 'system elapsed >= 0' -- cp rebooted live
	run -1 check 'system elapsed >= 0' -- true
	run -1 check 'system elapsed >= 0' -- false
	[[ $output == 'FAIL false exited with status 1'* ]]
}

@test "a mistake in a rule has status 2, and nothing is run" {
	local rule

	for rule in 'cpufreq/* caped < 5%' 'cpu/* cycels > 1' 'cpufreq/* at the limt < 5%' 'cpufreq/* capped < 5MHz' \
		'cpufreq/* mean > 5%' 'cpufreq/* capped < 5' 'cpufreq/* mean > 900' 'cpufreq/* capped 5%' 'capped < 5%' \
		'cpufreq/* capped < nan' 'cpufreq/* capped <' 'cpufreq/* mean change < 5%' ''; do
		refuses 2 'in the rule *' check "$rule" -- touch ran
	done
	printf '# none\n' >rules
	refuses 2 'check needs a rule*' check --rules rules
	[ ! -e ran ]
}

@test "rules come from a file with comments, and JUnit XML keeps them text" {
	printf '\xef\xbb\xbf# Heat\r\n\r\nthermal/* temperature < 80C # the case melts\r\n<a>&" capped < 5%%\r\nsystem elapsed > 1s' >rules
	run -1 check --rules rules --junit out.xml
	/usr/bin/python3 -c 'import xml.etree.ElementTree as tree
suite = tree.parse("out.xml").getroot()
assert (suite.get("tests"), suite.get("failures")) == ("3", "2")
assert suite[0].get("name") == "thermal/* temperature < 80C" and "86.0 C" in suite[0][0].get("message")
assert suite[1].get("classname") == "<a>&\"" and not len(suite[2])'
	echo -e '\nsystem elapsd > 1s' >>rules
	refuses 2 "rules, line 6: no figure is called 'elapsd'*" check --rules rules
}

@test "the window may be a recording's, or a command's run" {
	socstat check --source "$NIGHT" --since 2026-12-29T02:20 --until 02:30 'cpufreq/* capped == 0'
	run -1 socstat check --source "$NIGHT" 'cpufreq/* capped by thermal < 1%'
	growing_start growing
	socstat check 'cpufreq/policy0 mean == 1560MHz' --source growing -- true
}

@test "against a baseline a rule bounds the change, and noise is no change" {
	runs old 1000 1010 990 1020 980
	runs same 990 1000 980 1010 970
	runs slow 900 910 890 920 880
	run -0 socstat check --baseline old --source same 'cpufreq/* mean change >= 0'
	[[ $output == *'990 MHz +-15.811 MHz, from 1000 MHz +-15.811 MHz: a change of -10 MHz, which noise explains'* ]]
	run -1 socstat check --baseline old --source same 'cpufreq/* mean change < -0.5%'
	run -1 socstat check --baseline old --source slow 'cpufreq/* mean change > -5%'
	socstat check --baseline old --source slow 'cpufreq/* mean change > -101MHz'
	run -1 socstat check --baseline old/1.snapshot --source same/1.snapshot 'cpufreq/* mean change >= 0'
	run -1 socstat check --baseline board --source old 'cpufreq/* mean change > -99%'
	[[ $output == *'FAIL cpufreq/policy2 mean has no value'* ]]

	runs erratic 900 900 900 400 400
	run -1 socstat check --baseline old --source erratic 'cpufreq/* mean change > -3%'
	socstat diff old erratic | grep 'mean .* -30.0%'
	rm erratic/[123].snapshot
	sed -i 's/ 400000000 / 900000000 /' erratic/4.snapshot
	run -1 socstat check --baseline old --source erratic 'cpufreq/* mean change > -3%'
	# One run as long as the other side's five together.
	sed 's/^boottime_ns 1/boottime_ns 5/' old/1.snapshot >long
	socstat diff long old | grep 'elapsed .* -80.0%'

	socstat diff old same | grep 'No change'
	socstat diff old slow >out
	says out 'A: old, 5 runs' 'mean 1000 MHz 900 MHz -10.0% standard deviation 15.811 MHz 15.811 MHz'
	fits_a_terminal out
}

@test "stat --repeat saves each run, and a failed series leaves the old ones" {
	growing_start growing
	socstat stat --source growing --repeat 4 --save saved -- true 2>out
	says out '4.000 s in all the runs together'
	socstat stat --source growing --repeat 3 --save saved -- grep -q '^SigBlk:\s*0*$' /proc/self/status 2>out
	run -1 socstat stat --source growing --repeat 2 --save saved -- false
	[ "$(cd saved && echo *)" = 'run-001.snapshot run-002.snapshot run-003.snapshot' ]
	socstat check --source growing --baseline saved --repeat 2 'system elapsed change == 0' -- true
}

@test "with five runs a side, at most 5% of like builds differ, and 90% of changes of three deviations are found" {
	local noisy=(/usr/bin/python3 "$TOP/tests/lib/noisy_runs.py") side found=()

	"${noisy[@]}" old 1 0
	"${noisy[@]}" same 2 0
	"${noisy[@]}" faster 3 3
	for side in same faster; do
		found+=("$(socstat diff --format json old $side | jq '[.changes[] | select(.figure == "mean")] | length')")
		found+=("$(socstat check --baseline old --source $side 'devfreq/* mean change == 0' | grep -c ^FAIL)")
	done
	echo "of 2000: ${found[*]}"
	((found[0] <= 100 && found[1] <= 100 && found[2] >= 1800 && found[3] >= 1800))
}
