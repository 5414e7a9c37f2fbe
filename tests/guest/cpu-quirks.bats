#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# A PMU with no interrupt, whose driver believes in events that the cores lack.
# Here an instruction takes 64 ns, and a cycle is 1 ns. CPU 2 has no tick while it is busy.
# shellcheck disable=SC2016 # the guest expands the scripts

load ../lib/cpu

setup_file() {
	board_start --icount=6 --cpus 3 --append nohz_full=2 --dts "$TOP/tests/board/dts/no-pmu-interrupt.dts"
}
teardown_file() { board_stop; }
all_need arm64

@test "with no interrupt, a 32-bit counter loses no wrap between two reads" {
	on_board <<-'EOF'
		# r11 is the cycles event too, but on a counter of 32 bits.
		reload cpu_events=cycles,r11
		totals() { usleep 100000; awk '$1 == "cpu_counter" && $2 == 0 { print $4 }' /dev/socstat; }
		# QEMU runs one CPU at a time, so a busy one would put its whole turn between the two counters' reads.
		before=$(totals)
		taskset 1 sh -c 'while :; do :; done' &
		sleep 15
		kill $!
		wait
		set -- $before $(totals)
		near $(($4 - $2)) $(($3 - $1)) 0.1%
		[ $(($3 - $1)) -gt 15000000000 ]
		[ -e /sys/devices/system/cpu/nohz_full ] && polled=0-1 || polled=0-2
		pmu_status | grep "no overflow interrupt, so polled for wraps on CPUs $polled"
		online 1 0
		online 1 1
		select_events none
		expect "$(pmu_status)" 'off cpu_events is none'
	EOF
}

@test "an event that the driver accepts for a core that lacks it is absent, and not zero" {
	on_board <<-'EOF'
		modprobe board_mixed_pmu
		reload cpu_events=instructions,branch_instructions
		expect "$(awk '$1 == "cpu_counter" && $2 < 2 { print $2, $3 }' /dev/socstat | xargs)" '0 instructions 1 instructions'
		grep -qx 'branch_instructions absent no PMU here has this event' $cpu/cpu1/status
	EOF
}

@test "a 32-bit count of cycles loses no wrap on a core that counts while idle" {
	on_board <<-'EOF'
		reload cpu_events=cycles,r11
		before="$(count 1 cycles) $(count 1 r11)"
		sleep 60
		set -- $before $(count 1 cycles) $(count 1 r11)
		near $(($4 - $2)) $(($3 - $1)) 0.1%
	EOF
}

@test "a count that could not be polled, on a CPU with no tick, is unknown, and the others are not" {
	guest '[ "$(cat /sys/devices/system/cpu/nohz_full)" = 2 ]' || skip 'this kernel has no nohz_full'
	on_board <<-'EOF'
		reload
		sleep 10
		[ ! -e $cpu/cpu2/instructions ]
		grep -x 'instructions failed .*wrap.*' $cpu/cpu2/status
		expect "$(awk '$1 == "cpu_counter" { print $2, $3 }' /dev/socstat | xargs)" \
			'0 cycles 0 instructions 1 cycles 1 instructions 2 cycles'
	EOF
}
