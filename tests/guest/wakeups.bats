#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# What wakes the CPUs and the system, who limits the CPUs' latency, and the governors.

load ../lib/power

setup_file() { power_board_start; }
teardown_file() { board_stop; }
all_need arm64

@test "the wake-ups add up to cpuidle's usage" {
	on_power_board <<-'EOF'
		sums() {
			awk 'FILENAME ~ /usage/ { usage += $1; next } { ours += $2 } END { print usage, ours }' \
				/sys/devices/system/cpu/cpu*/cpuidle/state*/usage $socstat/wakeups/cpu_wakeups
		}
		before=$(sums)
		power 'interrupt 300' 'hrtimer 70' 'work 25'
		holder poller 5 poll 100
		power 'interrupt 0' 'hrtimer 0' 'work 0'
		set -- $before $(sums)
		echo "cpuidle has $(($3 - $1)), and socstat $(($4 - $2))"
		[ $(($3 - $1)) -gt 2000 ]
		near $(($4 - $2)) $(($3 - $1)) 1%
	EOF
}

# An event that comes while its CPU is awake wakes nothing, so a few are missing.
@test "each is charged to its interrupt, timer or work item, or to the sleeper's cgroup" {
	on_power_board <<-'EOF'
		sort_of() { awk -v name="$1" '$1 == "cpu_wake" && $2 == name { print $4 }' /dev/socstat; }
		# count COMMAND HZ CAUSE SORT
		count() {
			power "$1 $2"
			sleep 4
			power "$1 0"
			near "$(line_of wakeups/cpu_wakeups "$3")" $((4 * $2)) 8%
			expect "$(sort_of "$3")" "$4"
		}
		count interrupt 300 board-storm interrupt
		count hrtimer 70 board_poll_timer timer
		mkdir -p $cgroups/poller.service
		in_cgroup /poller.service holder poller 4 poll 100
		near "$(line_of wakeups/cpu_wakeups /poller.service)" 400 8%
		expect "$(sort_of /poller.service)" cgroup

		# The timer wheel rounds each period of ten ticks up by one.
		power 'work 25'
		sleep 4
		near "$(line_of wakeups/cpu_wakeups board_poll_work)" $((4 * 250 / 11)) 8%
		expect "$(sort_of board_poll_work)" work
	EOF
}

# The timer is on CPU 1, and its line wakes CPU 0.
@test "a shared line is charged to the handler that claims the interrupt" {
	on_power_board <<-'EOF'
		power 'share 1'
		taskset 2 sh -c "echo hrtimer 100 >/sys/kernel/debug/board_power"
		sleep 4
		power 'hrtimer 0' 'share 0'
		near "$(line_of wakeups/cpu_wakeups board-display)" 400 8%
		! grep board-iommu $socstat/wakeups/cpu_wakeups || false
	EOF
}

@test "an interrupt that is requested again under another name gets that name" {
	on_power_board <<-'EOF'
		for name in first again; do
			power "interrupt 200 $name"
			sleep 1
		done
		power 'interrupt 0'
		near "$(line_of wakeups/cpu_wakeups first)" 200 8%
		near "$(line_of wakeups/cpu_wakeups again)" 200 8%
	EOF
}

@test "past 128 causes the rest goes to other, and old ones make way once they were read" {
	on_power_board <<-'EOF'
		for name in $(seq 170); do
			power "interrupt 1000 i$name"
			usleep 30000
		done
		power 'interrupt 0'
		expect "$(grep -c '^cpu_wake ' /dev/socstat)" 129
		[ "$(line_of wakeups/cpu_wakeups other)" -gt 500 ]
		power 'interrupt 200 late'
		sleep 1
		power 'interrupt 0'
		near "$(line_of wakeups/cpu_wakeups late)" 200 8%
	EOF
}

@test "the tightest latency request is charged to its program or its module" {
	on_power_board <<-'EOF'
		power 'latency 100'
		sleep 1
		holder audiod 2 open /dev/cpu_dma_latency 0x00014
		sleep 2
		power 'latency -1'
		sleep 1
		near "$(line_of wakeups/cpu_latency_held_ns audiod)" 2e9 2%
		near "$(line_of wakeups/cpu_latency_held_ns board_power)" 3e9 2%
		expect "$(awk '$1 == "cpu_latency" { print $2, $4 }' /dev/socstat | sort | xargs)" 'audiod 20 board_power 100'
	EOF
}

@test "one from before the load is unknown, and a later program does not inherit a name" {
	on_power_board <<-'EOF'
		power 'latency 100'
		reload
		sleep 1
		power 'latency -1'
		holder first 1 open /dev/cpu_dma_latency 0x00014
		holder second 2 open /dev/cpu_dma_latency 0x00014
		near "$(line_of wakeups/cpu_latency_held_ns unknown)" 1e9 5%
		near "$(line_of wakeups/cpu_latency_held_ns first)" 1e9 2%
		near "$(line_of wakeups/cpu_latency_held_ns second)" 2e9 2%
	EOF
}

@test "a resume is charged to the interrupt that the kernel names" {
	on_power_board <<-'EOF'
		for _ in 1 2; do
			suspend-for 2 || suspend-for 3
		done
		name=$(cat "/sys/kernel/irq/$(cat /sys/power/pm_wakeup_irq)/actions")
		expect "$(cat $socstat/wakeups/resumes)" "$name 2"
		socstat metrics | grep -Fx "socstat_resumes_total{cause=\"$name\"} 2"
	EOF
}

@test "while wakeups is 0 nothing is counted, and check does not pass" {
	on_power_board <<-'EOF'
		sleep 1
		echo 0 >/sys/module/socstat/parameters/wakeups
		before=$(cat $socstat/wakeups/cpu_wakeups)
		holder poller 2 poll 100
		expect "$(cat $socstat/wakeups/cpu_wakeups)" "$before"
		! socstat check 'cpu-wake/* wake-ups < 1000/s' >/tmp/said || false
		grep 'needs wakeups=1' /tmp/said
		reload wakeups=0
		! cat $socstat/wakeups/cpu_wakeups || false
	EOF
}

@test "each governor of a policy and of a device gets its time, with no read in between" {
	needs devfreq-governors
	on_power_board <<-'EOF'
		modprobe -a governor_userspace board_devfreq
		cpufreq=/sys/devices/system/cpu/cpufreq/policy1/scaling_governor
		devfreq=/sys/class/devfreq/board-memory
		echo performance >$cpufreq
		echo userspace >$devfreq/governor
		echo 400000000 >$devfreq/userspace/set_freq
		sleep 3
		echo schedutil >$cpufreq
		without board_devfreq
		sleep 1
		near "$(line_of clock/cpufreq/policy1/governor_ns performance)" 3e9 2%
		near "$(line_of clock/devfreq/board-memory/governor_ns userspace)" 3e9 2%
		awk '$1 == "clock" && $3 == "policy1" { total = $7 }
			$1 == "governor" && $3 == "policy1" { sum += $5 }
			END { exit sum < 0.99 * total || sum > total }' /dev/socstat
	EOF
}
