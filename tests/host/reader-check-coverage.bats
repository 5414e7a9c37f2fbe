#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# socstat check passes only on what it saw.

load ../lib/reader
load ../lib/recording

setup() { cd "$BATS_TEST_TMPDIR" || return; }

steady() { /usr/bin/python3 "$TOP/tests/lib/steady_board.py" "$@"; }

# board FILE RECORD...: a session of 100 s. In a record, a number with an s is in seconds.
board() {
	printf '%s\n' 'socstat 1' 'session 01' 'loaded_ns 0' 'boottime_ns 100s' 'suspended_ns 0' "${@:2}" end |
		sed -E 's/([0-9])s\b/\1000000000/g' >"$1"
}

policy() {
	printf '%s\n' "clock cpufreq policy0 hz - 0 ${1:-100}s 0 ${2:-0}s" 'clock_limits cpufreq policy0 1 1 0 0 0 0' \
		"residency cpufreq policy0 ${3:-600}000000 $((${1:-100} - ${2:-0}))s"
}

# cgroup PATH SECONDS [SINCE]
cgroup() { printf '%s\n' "cgroup $1 ${3:-0}s" "cgroup_cpu $1 policy0 ${2}s 1 0 -"; }

# fails TEXT SOURCE ARGUMENT...
fails() {
	run socstat check --source "${@:2}"
	echo "$output"
	[[ $status = 1 && $output == *FAIL*"$1"* ]]
}

passes() { socstat check --source "$@"; }

@test "95% of a recording's window must have been recorded" {
	local rule='cpufreq/* capped < 1%'

	steady short {10..30..10}:50
	fails 'the rest was not recorded' short --since 2026-12-30T02:00Z --until 2026-12-30T10:00Z "$rule"
	passes short "$rule"
	steady long {0..950..10}:50
	passes long --until 2026-12-30T02:16:40Z "$rule"
	fails 'only 94.9% of the window' long --until 2026-12-30T02:16:41Z "$rule"
	fails 'not recorded' long --since 2026-12-30T01:58Z "$rule"
	ORIGIN=$(($(date +%s) - 600)) steady died {0..100..10}:50
	fails 'not recorded' died --since 10m "$rule"
	socstat snapshot --source long --since 2026-12-30T01:00Z >saved
	fails 'not recorded' saved "$rule"
	fails "the baseline's is known for only" long --baseline saved 'cpufreq/* capped change < 1%'
}

@test "a window with a reboot in it fails, and one on either side passes" {
	local rule='cpufreq/* capped < 1%'

	steady night {0..600..10}:50 {610..1200..10}:50:605
	fails restarted night "$rule"
	passes night --until 2026-12-30T02:10Z "$rule"
	passes night --since 2026-12-30T02:10:04Z "$rule"
	board before "$(policy)"
	sed 's/^session .*/session 02/' before >after
	fails restarted after --since before "$rule"
}

@test "each kind of total must cover 95% of the time awake" {
	local seconds rule verdict

	for seconds in 95 94; do
		board board "$(policy 100 $((100 - seconds)))" "clock_activity cpufreq policy0 1 ${seconds}s 0 0" \
			"clock devfreq late hz - 0 ${seconds}s 0 0" "meter rail 1 1000000 ${seconds}s -" \
			"cgroups_observed_ns ${seconds}s" "$(cgroup /web 1)" 'gpu mali0 Mali-G52 2 2 16 panfrost' \
			"gpu_samples mali0 9 ${seconds}s 1 0 0" 'gpu_counter mali0 tiles 5' "gpu_busy mali0 jobs ${seconds}s 1s" \
			'gpu_client mali0 game /apps 1 1s' 'cpu 0 a55 1' "cpu_counter 0 cycles 9 100s 100s 9" \
			"cpu_counter 0 instructions 9 ${seconds}s ${seconds}s 9"
		verdict=(passes)
		((seconds == 95)) || verdict=(fails 'known for only 94.0% of the window: ')
		for rule in 'cpufreq/* mean > 0' 'cpufreq/* at 600MHz > 0' 'cpufreq/* active < 5%' 'devfreq/* changes < 1/s' \
			'meter/* power < 5W' 'cgroup/web CPU time < 5s' 'gpu/* tiles < 1/s' 'gpu/* busy < 5%' \
			'program/mali0/game/apps GPU time < 5s' 'cpu/* IPC > 0' 'cpu/* instructions > 0'; do
			"${verdict[@]}" board "$rule"
		done
		passes board 'cpufreq/* capped < 1%' 'cpufreq/* at an unknown rate < 9%' 'gpu/* sampled > 90%' 'cpu/* cycles > 0'
	done
	board board 'meter rail 1 1000000 20s -'
	sed -i 's/^suspended_ns 0/suspended_ns 80000000000/' board
	passes board 'meter/* power < 5W'
}

@test "a glob fails if it could match a clock or a GPU that was missed" {
	local glob

	board failed "$(policy)" 'status devfreq failed no memory' 'gpu mali0 - - - - -' 'gpu_busy mali0 jobs 100s 0' \
		'status kbase failed no memory'
	for glob in '*freq/*' '*' '[cd]*/*0' '???freq/policy0'; do
		fails 'a source has failed' failed "$glob capped < 5%"
	done
	fails 'a source has failed' failed 'gpu/* busy < 5%'
	passes failed 'cpufreq/* capped < 5%' 'c*/* mean > 0' 'gpu/mali0 busy < 5%'
	board dropped "$(policy)" 'dropped clk 5000'
	fails 'found no room' dropped '* mean > 0'
	passes dropped '*freq/* mean > 0'
}

@test "a glob over whether clks are on fails if some could not be seen" {
	local off=('clock clk uart hz 24000000 0 100s 0 0' 'clock_activity clk uart 0 100s 0 0')

	board blind "${off[@]}"
	fails 'some could not be seen' blind 'clk/* active < 1%'
	passes blind 'clk/uart active < 1%' 'clk/* changes < 1/s'
	board whole "${off[@]}" 'status clk-debugfs working'
	passes whole 'clk/* active < 1%'
}

@test "a service whose time went to other is not taken for idle" {
	local change='cgroup/web CPU load change < 5%'

	board base 'cgroups_observed_ns 100s' "$(cgroup /ssh 1)" "$(cgroup /web 10)" "$(cgroup other 0)"
	board full 'cgroups_observed_ns 100s' "$(cgroup /ssh 1)" "$(cgroup /late 1 90)" "$(cgroup other 89)"
	board idle 'cgroups_observed_ns 100s' "$(cgroup /ssh 1)" "$(cgroup /late 1 90)" "$(cgroup other 0)"
	fails "counted as 'other'" full --baseline base "$change"
	fails "counted as 'other'" full 'cgroup/* CPU load < 50%'
	fails "counted as 'other'" full 'cgroup/late CPU load < 50%'
	passes full 'cgroup/ssh CPU load < 50%' 'cgroup:other CPU load > 50%'
	passes idle --baseline base "$change" 'cgroup/* CPU load < 50%'
}

@test "cgroups and GPU programs that were switched off, or crowded out, fail" {
	local gpu=('gpu mali0 - - - - -' 'gpu_busy mali0 jobs 100s 60s' 'gpu_client mali0 game /apps 1 0')

	board off 'cgroups_observed_ns 0' "$(cgroup /web 0)" "${gpu[@]}"
	fails 'cgroups=1' off 'cgroup/web CPU time < 1s'
	fails 'gpu_clients=1' off 'program/* GPU busy < 5%'
	board base "${gpu[@]}" 'gpu_client mali0 ui /apps 1 60s'
	fails 'gpu_clients=1' off --baseline base 'program/mali0/ui/apps GPU busy change < 5%'
	passes base 'program/mali0/game* GPU busy < 5%'
	board full "${gpu[@]}" 'gpu_client mali0 other other 1 60s'
	fails "counted as 'other'" full 'program/mali0/game* GPU busy < 5%'
}

@test "cgroups that were left out of a window fail a glob over cgroups, and no other" {
	board many 'cgroups_observed_ns 100s' 'zone cpu 40000' \
		"$(seq 4097 | sed 's|.*|cgroup /& 0\ncgroup_cpu /& policy0 0 0 0 -|')"
	fails 'some were left out' many 'cgroup/409* CPU load < 5%'
	passes many 'thermal/* temperature < 85C' 'cgroup/1 CPU load < 5%'
}

@test "an upper bound on a temperature is on its peak, in whichever sample that is" {
	steady spike {0..40..10}:50 50:105 {60..300..10}:50
	[ "$(figure thermal/cpu 'peak temperature' --source spike) $(figure thermal/cpu temperature --source spike)" = '105 50' ]
	fails 'peak temperature is 105.0 C' spike 'thermal/* temperature < 85C'
	fails 'peak temperature is 105.0 C' spike 'thermal/* temperature <= 85C'
	fails 'cpu temperature is 50.0 C' spike 'thermal/cpu temperature > 85C'
	passes spike --since 2026-12-30T02:01Z 'thermal/* temperature < 85C'
	mkdir runs
	socstat snapshot --source spike >runs/1.snapshot
	socstat snapshot --source spike --since 2026-12-30T02:01Z >runs/2.snapshot
	fails 'peak temperature is 105.0 C' runs 'thermal/* temperature < 85C'
	board single 'zone cpu 84000'
	passes single 'thermal/* temperature < 85C' 'thermal/* peak temperature < 85C'
	fails 'cpu temperature is 84.0 C' single 'thermal/* temperature < 80C'
}

@test "a zone that was not read fails a glob, and one that is switched off does not" {
	local rule='thermal/* temperature < 85C'

	steady silent 0:50 {10..50..10}:- {60..100..10}:50
	fails 'known for only 50.0% of the window: its sensor' silent "$rule"
	steady unwatched 0:50 10:50 500:50 510:50
	fails 'its sensor was not read' unwatched "$rule"
	passes unwatched 'cpufreq/* capped < 1%'
	steady off {0..100..10}:off
	passes off "$rule"
	fails 'it is switched off' off 'thermal/cpu temperature < 85C'
	fails 'matches no subject' off 'thermal/cp* temperature < 85C'
	steady sometimes {0..50..10}:off 60:90 {70..100..10}:off
	fails 'is 90.0 C' sometimes "$rule"
	passes sometimes 'thermal/* temperature < 95C'
}

@test "a source's zones are read while the command runs" {
	board live 'zone cpu 50000'
	sed 's/^boottime_ns 100/boottime_ns 102/' live >cool
	sed 's/^zone .*/zone cpu 105000/' cool >hot
	# The command waits until the hot snapshot has been read.
	fails 'peak temperature is 105.0 C' live 'thermal/* temperature < 85C' -- \
		sh -c 'mkfifo pipe && mv pipe live && exec 4>live && mv cool live && cat hot >&4'
}

# runs FOLDER MHZ...
runs() {
	local mhz

	mkdir "$1"
	for mhz in "${@:2}"; do board "$1/$mhz.snapshot" "$(policy 100 0 "$mhz")"; done
}

@test "a change that breaks a rule is no pass because the runs can't settle it" {
	local bound

	runs two 1800 1728
	runs fallen 600
	for bound in '> -3%' '>= 0' '== 0' '> -50MHz'; do
		fails 'too few or too noisy to settle' fallen --baseline two "cpufreq/* mean change $bound"
	done
	passes fallen --baseline two 'cpufreq/* mean change > -70%'
	socstat diff two fallen >out
	says out 'too few or too noisy to settle these; make more: cpufreq/policy0 mean 1764 MHz 600 MHz -66.0%'
	fits_a_terminal out
	socstat diff --format json two fallen | json_holds 'all(.changes[]; .figure != "mean") and .unsettled[0].b == 600e6'
	runs near 1760
	fails 'too few' near --baseline two 'cpufreq/* mean change >= 0'
	runs old 1000 1010 990 1020 980
	runs same 990 1000 980 1010 970
	fails 'too few' same --baseline old 'cpufreq/* mean change > -0.5%'
	passes same --baseline old 'cpufreq/* mean change >= 0'
}

@test "a bare number that may be in another unit is refused" {
	local rule

	board board "$(policy)" 'zone cpu 50000'
	for rule in 'capped < 1' 'capped<=1.0' 'capped change > -1' 'mean > 1800000'; do
		refuses 2 '*could mean two things; write 1*' socstat check --source board --baseline board "cpufreq/* $rule"
	done
	refuses 2 '*write 85C' socstat check --source board 'thermal/* temperature < 85000'
	passes board 'cpufreq/* capped < 0.5' 'cpufreq/* capped == 0' 2>errors
	says errors '0.5 is taken as 50%'
	[ "$(wc -l <errors)" = 1 ]
}

@test "an owner that looks misspelt gets a warning, and no other does" {
	local pair

	board board "$(policy)" 'clock_causes cpufreq policy0 none none 0 - -' 'owner cpufreq policy0 vendor_boost 0 0 0 0'
	for pair in termal:thermal Thermal:thermal usr:user vendor-boost:vendor_boost; do
		passes board "cpufreq/* capped by ${pair%:*} < 1%" 2>errors
		says errors "did you mean ${pair#*:}?"
	done
	passes board 'cpufreq/* capped by '{thermal,vendor_boost,battery}' < 1%' 2>errors
	[ ! -s errors ]
}

@test "a cgroup is named as systemd prints it, and a wrong name gets the nearest" {
	board board 'cgroups_observed_ns 100s' "$(cgroup /system.slice/a%5Cx2db.service 1)" "$(cgroup /job#7 1)" \
		"$(cgroup /caf%C3%A9 1)" "$(policy)"
	printf '%s CPU load < 5%%%s\n' 'cgroup/system.slice/a\x2db.service' '' '/system.slice/a\x2d*' ' # a glob' \
		cgroup/system.slice/a%5Cx2db.service '#as listed' ' cgroup/job#7' '' 'cgroup/café' '' ' #cgroup/none' '' >rules
	passes board --rules rules | grep -x '5 passed, 0 failed'
	fails 'the nearest is cgroup/job#7' board 'cgroup/jbo#7 CPU load < 5%'
	fails 'the nearest is cgroup/system.slice/a%5Cx2db.service' board 'a\x2db.service CPU load < 5%'
	fails 'the nearest is cpufreq/policy0' board 'cpufrq/* capped < 5%'
}
