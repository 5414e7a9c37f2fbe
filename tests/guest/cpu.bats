#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# CPU counters on the emulated PMU. Here an instruction takes 2 ns, and a cycle
# is 1 ns whether the CPU is busy or not. Each CPU's counter takes in the other's
# instructions too, so a loop is counted only while the other is idle.

load ../lib/cpu

setup_file() {
	local core=cortex-a53

	[[ ${BOARD_KERNEL-} != armhf ]] || core=cortex-a15
	board_start --icount=1 --append core=$core
}
teardown_file() { board_stop; }
all_need pmu

@test "the defaults are cycles and instructions, but on 32-bit Arm only instructions" {
	on_board <<-'EOF'
		reload
		if [ "$core" = cortex-a15 ]; then
			expect "$(cat $events)" instructions
		else
			expect "$(cat $events)" cycles,instructions
		fi
	EOF
}

@test "a loop moves instructions by its length, and both counters agree with perf" {
	on_board <<-'EOF'
		reload cpu_events=cycles,instructions
		expect "$(cat $events) $(pmu_status)" 'cycles,instructions working 2 events on CPUs 0-1'
		for n in 0 1; do
			set -- $(cpu-probe loop $n 100000000)
			echo "CPU $n: instructions $1 against perf's $3, cycles $2 against $4"
			near "$1" 100000000 1%
			near "$1" "$3" 1%
			near "$2" "$4" 1%
			set -- $(record $n instructions)
			expect "$3 $4" "$2 $1"
		done
	EOF
}

@test "sysfs, the snapshot and the metrics give the same totals" {
	on_board <<-'EOF'
		reload cpu_events=cycles,r0008
		select_events none
		set -- $(record 1 cycles) $(record 1 r8)
		expect "$(cat $cpu/cpu1/cycles $cpu/cpu1/r8 $cpu/cpu1/times_ns | xargs)" \
			"$1 $5 cycles $2 $3 r8 $6 $7"
		expect "$(grep '^cpu ' /dev/socstat | xargs)" "cpu 0 $core 1 cpu 1 $core 1"
		socstat metrics >/tmp/metrics
		grep -qxF "socstat_cpu_cycles_total{cpu=\"1\",core_type=\"$core\"} $1" /tmp/metrics
		grep -qx "socstat_cpu_raw_events_total{cpu=\"1\",.*event=\"r8\"} $5" /tmp/metrics
		grep -qx "hwcpipe_cpu_cycles_total $(($1 + $(count 0 cycles)))" /tmp/metrics
	EOF
}

@test "socstat stat counts a command that is shorter than one refresh" {
	on_board <<-'EOF'
		reload
		set -- $(socstat stat --format tsv --output - true | grep hwcpipe_cpu_instructions_total)
		echo "$7 instructions, and a run of $3 ns"
		[ "$7" -gt 10000 ]
		[ "$3" -lt 100000000 ]
	EOF
}

@test "a total stands still while its event is not selected, and then carries on" {
	on_board <<-'EOF'
		reload cpu_events=cycles,instructions
		sleep 1
		select_events instructions
		before=$(record 0 cycles)
		sleep 5
		expect "$(record 0 cycles)" "$before"
		select_events cycles
		sleep 2
		set -- $before $(record 0 cycles)
		near "$1" 1000000000 5%
		near $(($5 - $1)) 2100000000 2%
		near $(($6 - $2)) 2100000000 2%
	EOF
}

@test "a wrong name is refused, at load too, and changes nothing" {
	on_board <<-'EOF'
		without socstat
		refused modprobe socstat cpu_events=cycles,cylces
		dmesg | grep -q "cpu_events: 'cylces' is not an event"
		reload cpu_events=instructions
		refused select_events migrations,cylces
		refused select_events ''
		expect "$(cat $events) $(ls $cpu/cpu0 | xargs)" \
			'instructions core_type instructions status times_ns'
	EOF
}

@test "none hands every counter back to perf" {
	on_board <<-'EOF'
		reload
		[ "$(cpu-probe share 200)" -lt 95 ]
		select_events none
		expect "$(cpu-probe share 200) $(pmu_status)" '100 off cpu_events is none'
	EOF
}

@test "pinned events displace ours, which say so and come back" {
	on_board <<-'EOF'
		reload cpu_events=cycles,instructions
		sleep 1 # so that the estimate has more than a moment to go by
		cpu-probe seize 2000 >/tmp/share &
		sleep 1
		expect "$(pmu_status)" 'working 2 events on CPUs 0-1; multiplexed on CPU 0'
		select_events cycles,r8
		set -- $(record 0 r8)
		# Armv7 doesn't list its events, so one that has never counted is withheld.
		if [ "$core" = cortex-a15 ]; then expect "$*" ''; else expect "$1 $3 $4" '0 0 -'; fi
		wait $!
		sleep 1
		set -- $(record 0 cycles)
		expect "$(cat /tmp/share)" 100
		near $(($2 - $3)) 2000000000 2%
		near "$4" "$2" 1%
		record 0 cycles >/dev/null
		expect "$(pmu_status)" 'working 2 events on CPUs 0-1'
	EOF
}

@test "multiplexed events have an estimate that is close and never falls" {
	on_board <<-'EOF'
		reload cpu_events=all
		for _ in $(seq 10); do
			usleep 100000
			cat /dev/socstat
		done | never_falls
		pmu_status | grep -q '^working .*; multiplexed on CPUs 0-1; '
		grep -qx 'cycles working multiplexed' $cpu/cpu0/status
		set -- $(record 0 cycles)
		echo "cycles: $*"
		[ "$1" -lt $(($2 * 95 / 100)) ]
		near "$1" "$3" 2%
		near "$4" "$2" 2%
		socstat metrics | grep -q '^socstat_cpu_event_estimate_total{cpu="0",.*event="cycles"}'
	EOF
}

@test "an event that the core lacks, or has not been seen to have, is never a zero" {
	needs arm64
	on_board <<-'EOF'
		reload cpu_events=instr_retired,ref_cycles,l3_accesses,bus_reads
		expect "$(pmu_status)" "working 2 events on CPUs 0-1; no PMU has ref_cycles, l3_accesses \
		on CPUs 0-1; no count yet of bus_reads on CPUs 0-1; see cpu/cpuN/status"
		expect "$(awk '$1 == "cpu_counter" { print $3 }' /dev/socstat | xargs)" \
			'instr_retired instr_retired'
		expect "$(ls $cpu/cpu0 | xargs)" 'bus_reads core_type instr_retired status times_ns'
		refused cat $cpu/cpu0/bus_reads
		before=$(count 0 instr_retired)
		select_events instr_retired,instructions,cycles
		cpu-probe loop 0 100000000 >/dev/null
		near $(($(count 0 instr_retired) - before)) 110000000 10000000
	EOF
}

@test "migrations are counted where they arrive, and again after hotplug" {
	on_board <<-'EOF'
		reload cpu_events=migrations
		for _ in before after; do
			set -- $(count 0 migrations) $(count 1 migrations)
			cpu-probe hop 500
			near $(($(count 0 migrations) - $1)) 510 10
			near $(($(count 1 migrations) - $2)) 510 10
			online 1 0
			[ "$(count 1 migrations)" -ge $(($2 + 500)) ]
			online 1 1
			await_counting 1 migrations
		done
	EOF
}

@test "an offline CPU keeps its totals, and counts the set of the day when it returns" {
	on_board <<-'EOF'
		reload cpu_events=cycles
		sleep 1
		online 1 0
		before=$(record 1 cycles)
		select_events cycles,instructions
		sleep 5
		expect "$(record 1 cycles) $(grep '^cpu 1' /dev/socstat)" "$before cpu 1 $core 0"
		online 1 1
		sleep 1
		near "${before%% *}" 1000000000 10%
		near $(($(count 1 cycles) - ${before%% *})) 1100000000 5%
		near "$(cpu-probe loop 1 100000000 | head -n 1)" 100000000 1%
	EOF
}

@test "totals carry across suspend, which is not in their time" {
	on_board <<-'EOF'
		reload cpu_events=cycles,instructions
		sleep 2
		suspend-for 6 || suspend-for 6
		sleep 1
		near "$(cat $socstat/suspended_ns)" 5000000000 1000000000
		for n in 0 1; do
			set -- $(record $n cycles)
			near "$1" 3200000000 10%
			near "$2" "$1" 1%
		done
	EOF
}

@test "reads within 100 ms share one refresh" {
	on_board <<-'EOF'
		reload cpu_events=cycles,instructions
		read -r first <$cpu/cpu1/cycles
		usleep 70000
		grep -q "^cpu_counter 1 cycles $first " /dev/socstat
		usleep 30000
		read -r next <$cpu/cpu1/cycles
		near $((next - first)) 110000000 10000000
	EOF
}

@test "reading residency, status or a public snapshot refreshes no counter" {
	on_board <<-'EOF'
		modprobe -a board_clocks cpufreq-dt
		reload cpu_events=cycles
		await cpufreq/policy0
		read -r first <$cpu/cpu1/cycles
		sleep 1
		cat $clock/cpufreq/*/residency_ns $socstat/status $cpu/*/status >/dev/null
		su user -c 'cat /dev/socstat' >/dev/null
		usleep 50000
		read -r next <$cpu/cpu1/cycles
		# Had those refreshed it, that was an old value, and this one is 150 ms later.
		usleep 100000
		read -r last <$cpu/cpu1/cycles
		near $((last - next)) 100000000 10%
		without socstat cpufreq_dt
	EOF
}

@test "counters are for root and the group, and only root selects" {
	on_board <<-'EOF'
		reload gid=900
		select_events cycles,migrations
		for file in cycles migrations times_ns; do
			refused su user -c "cat $cpu/cpu0/$file"
			su watcher -c "cat $cpu/cpu0/$file" | grep -q '[0-9]'
		done
		expect "$(su user -c 'grep ^cpu /dev/socstat' | xargs)" "cpu 0 $core 1 cpu 1 $core 1"
		su watcher -c 'grep -q ^cpu_counter /dev/socstat'
		refused su watcher -c "echo all >$events"
	EOF
}

@test "the default events don't wake an idle board, though multiplexing does" {
	on_board <<-'EOF'
		ticks_in() {
			before=$(interrupts arch_timer)
			sleep "$1"
			echo $(($(interrupts arch_timer) - before))
		}
		without socstat
		sleep 10
		bare=$(ticks_in 60)
		overflows=$(interrupts arm-pmu)
		reload
		# QEMU counts cycles while idle, and Armv7's counter overflows at 32 bits.
		[ "$core" != cortex-a15 ] || select_events instructions
		sleep 10
		ticks=$(ticks_in 60)
		echo "timer interrupts in a minute: $bare without socstat, $ticks with it"
		[ "$ticks" -le $((bare * 5 / 4)) ]
		[ "$(interrupts arm-pmu)" -eq "$overflows" ]
		refused grep -q 'perf_mux\|socstat' /proc/timer_list
		select_events all
		grep -q perf_mux /proc/timer_list
		[ "$(ticks_in 1)" -ge 200 ]
	EOF
}
