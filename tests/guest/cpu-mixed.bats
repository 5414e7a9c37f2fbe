#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Two kinds of PMU, and races: the CPUs truly run side by side. After a change to
# the locking, run it under lockdep too, with BOARD_KERNEL=debug.

load ../lib/cpu

setup_file() {
	if board_lacks arm64; then
		board_start
	else
		board_start --dts "$TOP/tests/board/dts/mixed-pmus.dts"
	fi
}
teardown_file() { board_stop; }
all_need pmu

@test "an event that one kind of core lacks is absent on that CPU only" {
	needs arm64
	on_board <<-'EOF'
		reload cpu_events=cycles,l1d_write_accesses
		expect "$(pmu_status)" \
			'working 2 events on CPUs 0-1; no PMU has l1d_write_accesses on CPU 0; see cpu/cpuN/status'
		expect "$(awk '$1 == "cpu_counter" { print $2, $3 }' /dev/socstat | xargs)" \
			'0 cycles 1 cycles 1 l1d_write_accesses'
		expect "$(echo $cpu/*/l1d_write_accesses)" $cpu/cpu1/l1d_write_accesses
		grep -qx 'l1d_write_accesses absent no PMU here has this event' $cpu/cpu0/status
	EOF
}

@test "no total falls in 50 hotplug cycles, under readers and a changing set" {
	on_board <<-'EOF'
		reload cpu_events=cycles,migrations
		rm -f /tmp/stop
		until [ -e /tmp/stop ]; do
			cat /dev/socstat $cpu/cpu1/cycles $cpu/cpu1/migrations $cpu/cpu1/status
			usleep 20000
		done >/tmp/snapshots &
		reader=$!
		until [ -e /tmp/stop ]; do
			select_events hwcpipe,migrations,r11
			select_events cycles,alignment_faults
			usleep 50000
		done &
		for _ in $(seq 50); do
			online 1 0
			online 1 1
		done
		touch /tmp/stop
		wait $reader
		wait $!
		never_falls </tmp/snapshots
		await_counting 1 alignment_faults
		set -- $(record 1 cycles) $(record 1 cycles) $(record 1 alignment_faults) $(record 1 alignment_faults)
		[ "$5" -gt "$1" ]
		[ "${14}" -gt "${10}" ]
	EOF
}

@test "random and oversized writes to the parameter change nothing" {
	on_board <<-'EOF'
		reload cpu_events=cycles
		mkdir /tmp/junk
		awk 'BEGIN {
			srand(5)
			for (i = 0; i < 60; i++) {
				file = "/tmp/junk/" i
				printf "%s", i % 2 ? "migrations,r11," : "r" >file
				for (n = int(rand() * rand() * 200); n; n--)
					printf "%c", 1 + int(rand() * 255) >file
				printf "!" >file
				close(file)
			}
		}'
		for file in /tmp/junk/*; do
			refused dd if="$file" of=$events bs=64k
		done
		# sysfs passes on the first page of this, which is a valid list.
		yes all | head -c 60000 >/tmp/junk/long
		refused dd if=/tmp/junk/long of=$events bs=64k
		expect "$(cat $events) $(ls $cpu/cpu0 | xargs)" 'cycles core_type cycles status times_ns'
	EOF
}

@test "the module unloads while a CPU comes and goes and the parameter is written" {
	on_board <<-'EOF'
		rm -f /tmp/stop
		until [ -e /tmp/stop ]; do
			online 1 0
			online 1 1
			select_events migrations,cycles 2>/dev/null || true
		done &
		for _ in 1 2 3; do
			reload cpu_events=cycles,alignment_faults
		done
		touch /tmp/stop
		wait $!
		await_counting 1 cycles
	EOF
}
