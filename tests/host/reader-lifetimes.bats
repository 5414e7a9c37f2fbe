#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Objects that are born, restart, end or are renamed, in every kind of window.

load ../lib/reader
load ../lib/recording

setup() { cd "$BATS_TEST_TMPDIR" || return; }
teardown() { server_stop; }

# snap BOOT_SECONDS RECORD...: it passes on $SESSION, $LOADED and $BOOTED, which are optional.
snap() {
	printf '%s\n' 'socstat 1' "session ${SESSION:-1}" "monotonic_ns ${1}000000000" \
		"boottime_ns ${1}000000000" "loaded_ns ${LOADED:-5}000000000" 'suspended_ns 0' \
		"wall_clock_ns $((1798552800 + ${BOOTED:-0} + $1))000000000" "${@:2}" end
}

# record_snap BOOT_SECONDS RECORD...: adds a sample to the folder "past".
record_snap() {
	mkdir -p past
	{ echo socstat-recording 1 10000000000; snap "$@"; } | gzip >>past/00000001-1798552800.gz
}

# wakeups BEFORE NOW: the seconds that each source held in a minute. A comma ends a record.
wakeups() {
	snap 100 "${1//,/$'\n'}" >a
	snap 160 "${2//,/$'\n'}" >b
	socstat metrics --source b --since a |
		sed -n 's/^socstat_wakeup_active_seconds_total{name="\(.*\)"} \([0-9]*\).*/\1=\2/p' | xargs
}

@test "in random histories the whole is its parts, delta's reports, and what the board did" {
	without_sanitizers
	# shellcheck disable=SC2046 # a word for each seed
	/usr/bin/python3 "$TOP/tests/lib/histories.py" $(seq "${HISTORIES:-30}")
}

@test "two such histories, under the sanitizers" {
	/usr/bin/python3 "$TOP/tests/lib/histories.py" 101 102
}

@test "a wake lock that is made in the window is found, on the page too" {
	snap 100 >a
	snap 160 'wakeup rogue 0 59000000000 1' >b
	socstat why --source b --since a >out
	says out 'rogue was held for 98.3% of the time awake.'

	server_start --source a
	curl -fsS "$URL/figures.json" >/dev/null
	cp b a
	curl -fsS "$URL/figures.json?since=100000000000" >out
	says out '"subject":"wakeup/rogue","figure":"keeps awake","unit":"share","value":0.98333'
}

@test "a source that the earlier reading did not look for, or must have missed, is unknown" {
	[ "$(wakeups 'wakeup modem 0 0 0' 'wakeup modem 0 0 0,wakeup old 0 90000000000 1')" = modem=0 ]
	[ "$(wakeups 'wakeup modem 0 - -' 'wakeup modem 0 9000000000 1')" = '' ]
	# As the module's own snapshot, it has nothing of the reader's.
	snap 100 | grep -v wall_clock >a
	socstat metrics --source b --since a >out
	run -1 grep wakeup out
}

@test "a CPU that was offline at the start has no idle time since boot taken for the window's" {
	snap 10 'cpu 0 core 0' >a
	snap 160 'cpu 0 core 1' 'cpu_time 0 idle 0 8000000000' >b
	socstat snapshot --source b --since a >out
	has_line out 'cpu_time 0 idle 10000000000 -'
}

@test "a source keeps its time when it gains or loses a namesake, also in an earlier release's files" {
	local one='wakeup poll 0 70000000000 3'

	[ "$(wakeups "$one" 'wakeup poll@w7 0 79000000000 4,wakeup poll@w8 0 1000000000 9')" = \
		'poll@w7=9 poll@w8=1' ]
	[ "$(wakeups 'wakeup poll@w7 0 1000000000 1,wakeup poll@w8 0 20000000000 1' \
		'wakeup poll 0 25000000000 2')" = poll=5 ]
	# With identities there is no doubt.
	[ "$(wakeups 'wakeup poll@w7 0 1000000000 1,wakeup_id poll@w7 7,wakeup poll@w8 0 20000000000 1,wakeup_id poll@w8 8' \
		'wakeup poll 0 25000000000 2,wakeup_id poll 7')" = poll=24 ]
}

@test "a source that is made again counts from zero" {
	[ "$(wakeups 'wakeup lock 0 70000000000 3' 'wakeup lock 0 5000000000 1')" = lock=5 ]
	[ "$(wakeups 'wakeup lock 0 2000000000 1,wakeup_id lock 7' \
		'wakeup lock 0 5000000000 1,wakeup_id lock 8')" = lock=5 ]
}

@test "a recording has the energy from both sides of a meter's restart" {
	local t start

	for t in $(seq 100 10 340); do
		start=$((t < 210 ? 100 : 210))
		record_snap "$t" "meter rail ${start}000000000 $(((t - start) * 2000000)) $((t - start))000000000 -"
	done
	[ "$(figure meter/rail energy --source past)" = 460 ]
	[ "$(figure meter/rail power --source past)" = 2 ]
}

@test "after a counter wraps, delta reports neither energy nor time once, and then goes on" {
	local t=100 joules

	for joules in 4000 4200 105 305 505; do
		t=$((t + 60))
		snap $t "meter rail 0 ${joules}000000 ${t}000000000 -" >now
		socstat delta --state state --source now | awk '/meter_/ { printf "%s ", $NF } END { print "." }'
	done >out
	[ "$(xargs <out)" = '4000 160 . 200 60 . . 200 60 . 200 60 .' ]
}

@test "what grew while the module was not loaded is a share of that time too" {
	record_snap 100 'wakeup lock 0 50000000000 1'
	record_snap 110 'wakeup lock 0 55000000000 1'
	SESSION=2 LOADED=500 record_snap 510 'wakeup lock 0 255000000000 1'
	SESSION=3 LOADED=90 BOOTED=600 record_snap 100 'wakeup lock 0 50000000000 1'
	[ "$(figure system elapsed --source past)" = 30 ]
	[ "$(figure wakeup/lock 'keeps awake' --source past)" = 0.5 ]
	# It can't be divided, so a window that has only a part of that time has none of it.
	[ "$(figure system elapsed --source past --since 2026-12-29T14:07Z --until 2026-12-29T14:09Z)" = 10 ]
	[ "$(figure wakeup/lock 'keeps awake' --source past --since 2026-12-29T14:07Z --until 2026-12-29T14:09Z)" = '' ]
}

@test "counters that the earlier snapshot may not see are unknown, and not the session's" {
	snap 100 'withheld counters' 'cpu 0 core 1' >a
	snap 160 'cpu 0 core 1' 'cpu_counter 0 cycles 9 9 9 9' >b
	socstat snapshot --source b --since a >out
	has_line out 'cpu_counter 0 cycles - - - -'
}

@test "a temperature keeps its sign and its whole range, and is not subtracted" {
	snap 100 'zone a 20' >a
	snap 160 'zone a -40' 'zone b -9223372036854775808' 'zone c -' 'zone_trip a 0 passive -9223372036854775808' >b
	socstat snapshot --source b --since a >out
	has_line out 'zone a -40' 'zone b -' 'zone c -' 'zone_trip a 0 passive -9223372036854775808'
	snap 160 'zone a 9223372036854775808' >b
	refuses 1 '*this zone record needs a signed*' socstat show --source b
	snap 160 'wakeup a 0 -1 0' >b
	refuses 1 '*this wakeup record needs an unsigned*' socstat show --source b
}

@test "a column that an older file lacks is unknown, unless every release wrote it" {
	snap 100 'suspends fail 0 1' >a
	socstat snapshot --source a >out
	has_line out 'suspends fail 0 1 - -'
	snap 100 'suspends fail 0' >a
	refuses 1 '*this suspends record lacks a field' socstat show --source a
}

@test "objects past their kind's limit are left out and counted, and are not new when they find room" {
	snap 100 "$(seq -f 'wakeup w%g 0 1000000000 1' 514)" >a
	socstat snapshot --source a >out
	has_line out 'omitted_objects 2' 'wakeup w512 0 1000000000 1'
	snap 160 'wakeup w514 0 1000000000 1' >b
	socstat snapshot --source b --since a >out
	has_line out 'wakeup w514 100000000000 - -'
}
