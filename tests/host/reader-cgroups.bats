#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# The reader's side of cgroups, from tests/fixtures/causes.records.

load ../lib/reader

WEB=/system.slice/web%20app.service

setup() {
	cd "$BATS_TEST_TMPDIR" || return
	newer_board >saved
}

@test "a cgroup has two series for each policy, and those for each rate only on request" {
	socstat metrics --source saved | grep '^socstat_cgroup_.*web' >out
	grep -v _energy_ out >without-energy
	diff - without-energy <<-EOF
		socstat_cgroup_cpu_seconds_total{cgroup="$WEB",clock="policy0"} 30
		socstat_cgroup_cpu_seconds_total{cgroup="$WEB",clock="policy2"} 12
		socstat_cgroup_cycles_total{cgroup="$WEB",clock="policy0"} 42000000000
		socstat_cgroup_cycles_total{cgroup="$WEB",clock="policy2"} 24000000000
		socstat_cgroup_unknown_seconds_total{cgroup="$WEB",clock="policy2"} 2
	EOF
	rates() { socstat metrics --source saved "$@" | grep -c ^socstat_cgroup_residency; }
	[[ $(rates --cgroup.rates) = 3 && $(rates --cgroup.include '/system.slice/*') = 3 ]]
	[[ $(rates --cgroup.include /) = 0 && $(rates --cgroup.rates --cgroup.exclude '*web*') = 0 ]]
	socstat metrics --source saved --cgroup.include /typo 2>&1 | grep "no cgroup matches --cgroup.include '/typo'"
	accepted_everywhere saved --cgroup.rates
}

@test "show lists the busiest first, and a mean leaves out time at an unknown rate" {
	socstat --source saved >out
	fits_a_terminal out
	says out "$WEB 42.000 s 42.0% 66 G 1650 MHz / 1.000 s 1.0% 600 M 600 MHz"
	run -1 grep ^other out
}

@test "a path stays text" {
	sed 's|/system.slice/web%20app|/a"\\<b>\x1b|' saved >odd
	accepted_everywhere odd --cgroup.rates
	socstat --source odd >out
	says out '/a%22%5C%3Cb%3E%1B.service'
}

@test "diff puts a service that only one run had first" {
	sed "\,$WEB,d; s/^session 5/session 6/; s/^\(cgroup_cpu \/ policy0 1000000000\) 6/\1 18/" saved >without
	socstat diff without saved --format json >out
	[[ $(jq -c '.changes[0] | [.subject, .figure, .a, .b]' out) = "[\"cgroup$WEB\",\"CPU load\",null,0.42]" ]]
}

@test "delta counts a row that ended and began again from zero, and no row twice" {
	total() { socstat delta --state state --source "$1" | awk -v web="$WEB" '/cgroup_cpu_s/ && index($0, web) { sum += $NF } END { print sum + 0 }'; }
	[[ $(total saved) = 42 ]]
	[[ $(total saved) = 0 ]]
	sed "s/^boottime_ns 107/boottime_ns 900/; s,^cgroup $WEB 5,cgroup $WEB 800,; s/policy0 30000000000/policy0 31000000000/" saved >again
	[[ $(total again) = 43 ]]
}

@test "the recipe in docs/scripts.md lists them with no reader" {
	# shellcheck disable=SC2016 # they are Markdown's backticks
	sed -n '/^## The busiest cgroups/,$p' "$TOP/docs/scripts.md" | sed -n '/^```sh/,/^```$/{/```/!p}' |
		sed 's,/dev/socstat,saved,' >recipe
	[[ $(sh recipe | head -n 2 | xargs) = "42.0 66.0 $WEB 1.0 0.6 /" ]]
}
