#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# socstat top, on a pseudo-terminal and in a pipe.

load ../lib/reader

setup() {
	cd "$BATS_TEST_TMPDIR" || return
	newer_board >board
}

teardown() { growing_stop; }

on_terminal() { /usr/bin/python3 "$TOP/tests/lib/terminal.py" "$@" -- socstat top --source board 60m 3>&-; }
has_size() { (($(wc -l <"$1") <= $2 && $(wc -L <"$1") < $3)); }

@test "it shows the last interval's load, rate, cap, owner, heat, cgroups and programs" {
	MORE_RECORDS=$NEWER_RECORDS growing_start growing
	socstat top --source growing 10ms 2 | sed -n '/just now/,$p' >out
	# CPU 0 was idle for 10% of the second, and CPU 1 is offline.
	says out 'CPU 0-1 [######### ] 90.0% 1560 MHz 0.0%' '408 MHz 100.0% 408 MHz thermal' \
		'gpu/mali0 [######## ] 75.0% 800 MHz' 'big-thermal 86.0 C' \
		'80.0% 1428.6 MHz 500 mW* /system.slice/web%20app.service' '70.0% mali0 game in /apps'
	fits_a_terminal out
}

@test "a CPU's load comes from /proc/stat's idle time, where that was read" {
	sed -i '/^cpu 1 /s/0$/1/; $i cpu_time 0 idle 0 21000000000\ncpu_time 1 idle 0 42000000000' board
	socstat top --source board 1 1 >out
	says out 'CPU 0-1 [####### ] 70.0%'
}

@test "it follows a resize, and fits" {
	on_terminal q 40x120 >out
	says out 'game in /apps'
	grep -q '\[.\{20\}\]' out
	on_terminal q 40x120 9x40 >out
	has_size out 9 40
	says out 'CPU 0-1'
}

@test "a serial console, which has no size, gets 80 by 24" {
	sed -i '$d' board
	for number in $(seq 40); do
		printf 'cgroup /%s 0\ncgroup_cpu /%s policy0 1000000000 1 0 -\n' "$number"{,}
	done >>board
	echo end >>board
	on_terminal q 0x0 >out
	has_size out 24 80
	[ "$(wc -l <out)" = 24 ]
	says out 'game in /apps'
}

@test "Ctrl-C and signals leave the terminal as it was" {
	local end

	for end in $'\x03' SIGTERM SIGHUP; do
		on_terminal "$end" 24x80 >out
		says out 'Example Board'
	done
}
