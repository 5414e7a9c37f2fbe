#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# CPU time for each cgroup. The loads run on CPU 1, which is policy1, and the test on CPU 0.

load ../lib/clocks

setup_file() {
	board_start --icount=4
	# shellcheck disable=SC2016 # the guest expands it
	guest 'modprobe -a board_clocks board_script cpufreq_userspace cpufreq-dt
		echo userspace | tee /sys/devices/system/cpu/cpufreq/policy*/scaling_governor >/dev/null
		taskset -p 1 $PPID >/dev/null'
}
teardown_file() { board_stop; }

with_cgroups() {
	on_board <<-EOF
		. /etc/cgroups.sh
		{ kill \$(cat \$cgroups/*/cgroup.procs) && sleep 1; } 2>/dev/null || true
		find \$cgroups -mindepth 1 -depth -type d -exec rmdir {} +
		speed() { echo \${1}000 >/sys/devices/system/cpu/cpufreq/policy1/scaling_setspeed; }
		work() { in_cgroup \$1 taskset 2 duty-cycle 100 \$2; }
		busy() { attribute cpufreq/policy1 busy_ns; }
		speed 600
		$(cat)
	EOF
}

@test "it is on unless turned off, and its records are restricted" {
	with_cgroups <<-'EOF'
		reload cgroups=0
		expect "$(state_of cgroups) $(grep -c ^cgroup /dev/socstat)" 'off 0'
		reload
		expect "$(state_of cgroups) $(cgroup_rows)" 'working / other'
		expect "$(su user -c 'grep -c ^cgroup /dev/socstat')" 0
	EOF
}

@test "a load that never leaves its CPU agrees with cpu.stat, and its cycles with the board's truth" {
	with_cgroups <<-'EOF'
		mkdir $cgroups/web
		reload cpu_events=none
		# The load changes the rate itself, so its slice is open at each change.
		in_cgroup /web taskset 2 sh -c 'cat /sys/kernel/debug/board_truth >/tmp/before
			for khz in 2400000 1008000 600000; do
				duty-cycle 100 2000
				echo $khz >/sys/devices/system/cpu/cpufreq/policy1/scaling_setspeed
			done
			cat /sys/kernel/debug/board_truth >/tmp/after'
		truth() { awk '$1 == "cluster1" { sum += $2 * $3 / 1e9 } END { printf "%.0f\n", sum }' /tmp/$1; }
		near "$(cgroup_total /web 5 policy1)" $(($(truth after) - $(truth before))) 1%
		near "$(cgroup_total /web 4)" "$(usage_ns /web)" 1%
		at_top() { awk '$1 $2 == "cluster12400000000" { ns = $3 } END { printf "%.0f\n", ns }' /tmp/$1; }
		near "$(awk '$1 $2 $3 $4 == "cgroup_residency/webpolicy12400000000" { print $5 }' /dev/socstat)" \
			$(($(at_top after) - $(at_top before))) 1%
	EOF
}

@test "all rows together are the policy's busy time, across hotplug and suspend" {
	needs wake-alarm
	with_cgroups <<-'EOF'
		mkdir -p $cgroups/a $cgroups/b
		reload
		# Busy time also has what the idle task does in hotplug and suspend, which is in no
		# cgroup. So the two are compared between those, and overall the rows with the scheduler.
		agree_over() {
			set -- $1 $(cgroup_total '*' 4 policy1) $(busy)
			work $1 3000
			near $(($(cgroup_total '*' 4 policy1) - $2)) $(($(busy) - $3)) 1%
		}
		tasks_ran() { awk '$1 == "cpu1" { print $8 }' /proc/schedstat; }
		before=$(cgroup_total '*' 4 policy1) ran=$(tasks_ran)
		agree_over /a
		echo 0 >/sys/devices/system/cpu/cpu1/online
		sleep 3
		echo 1 >/sys/devices/system/cpu/cpu1/online
		speed 1608
		agree_over /b
		suspend-for 5
		agree_over /a
		near $(($(cgroup_total '*' 4 policy1) - before)) $(($(tasks_ran) - ran)) 1%
		near "$(cgroup_total /a 4)" "$(usage_ns /a)" 1%
		near "$(cgroup_total /b 5 policy1)" 4824e6 1%
	EOF
}

@test "a running task that is moved is charged to its new cgroup from then" {
	with_cgroups <<-'EOF'
		mkdir $cgroups/from $cgroups/to
		reload cpu_events=none
		in_cgroup /from taskset 2 sh -c 'while :; do :; done' &
		sleep 1
		cat $cgroups/from/cgroup.procs >$cgroups/to/cgroup.procs
		sleep 1
		kill $(cat $cgroups/to/cgroup.procs)
		wait
		near "$(cgroup_total /from 4)" "$(usage_ns /from)" 1%
		near "$(cgroup_total /to 4)" "$(usage_ns /to)" 1%
	EOF
}

@test "deep cgroups count for their ancestor, and a path is escaped but for its slashes" {
	with_cgroups <<-'EOF'
		mkdir -p "$cgroups/a.slice/b c%/d/e"
		reload
		in_cgroup '/a.slice/b c%/d/e' duty-cycle 100 400
		expect "$(cgroup_rows)" '/ /a.slice /a.slice/b%20c%25 other'
		near "$(cgroup_total /a.slice/b%20c%25 4)" "$(usage_ns /a.slice)" 1%
		expect "$(cgroup_total /a.slice 4)" 0
		socstat metrics | grep '^socstat_cgroup_cycles_total{cgroup="/a.slice/b%20c%25",clock="policy1"}'
		reload cgroup_depth=3
		expect "$(cgroup_rows)" '/ /a.slice /a.slice/b%20c%25 /a.slice/b%20c%25/d other'
	EOF
}

@test "a short-lived cgroup gets no series, and one that lasts has all of its time" {
	with_cgroups <<-'EOF'
		mkdir $cgroups/jobs
		reload max_cgroups=3
		for job in $(seq 10); do
			mkdir $cgroups/jobs/$job
			work /jobs/$job 40
			expect "$(cgroup_rows)" '/ /jobs other'
			rmdir $cgroups/jobs/$job
		done
		near "$(cgroup_total /jobs 4)" "$(usage_ns /jobs)" 1%
		before=$(cgroup_total /jobs 4)
		mkdir $cgroups/jobs/long
		work /jobs/long 1000
		near "$(cgroup_total /jobs/long 4)" "$(usage_ns /jobs/long)" 1%
		expect "$(cgroup_total /jobs 4) $(cgroup_total other 4)" "$before 0"
	EOF
}

@test "a service that restarts is one series, which ends five minutes after it does" {
	with_cgroups <<-'EOF'
		mkdir $cgroups/web
		reload
		work /web 400
		first=$(usage_ns /web)
		rmdir $cgroups/web
		sleep 200
		mkdir $cgroups/web
		work /web 200
		both=$((first + $(usage_ns /web)))
		rmdir $cgroups/web
		sleep 295
		near "$(cgroup_total /web 4)" $both 1%
		root=$(cgroup_total / 4 policy1)
		sleep 10
		expect "$(cgroup_rows)" '/ other'
		near "$(cgroup_total / 4 policy1)" $root 0.05e9
	EOF
}

@test "the five minutes of a removed cgroup are time awake" {
	needs wake-alarm
	with_cgroups <<-'EOF'
		mkdir $cgroups/web
		reload
		work /web 800
		used=$(usage_ns /web)
		rmdir $cgroups/web
		suspend-for 310
		near "$(cgroup_total /web 4)" $used 1%
		sleep 305
		expect "$(cgroup_rows)" '/ other'
	EOF
}

@test "past max_cgroups time goes to the row other, until a row is free" {
	with_cgroups <<-'EOF'
		mkdir $cgroups/a $cgroups/b
		reload max_cgroups=2
		mkdir $cgroups/c
		work /c 800
		expect "$(cgroup_rows)" '/ /a /b other'
		near "$(cgroup_total other 4)" "$(usage_ns /c)" 1%
		set -- $(cgroup_total other 4) $(usage_ns /c)
		rmdir $cgroups/a
		sleep 301
		cgroup_rows
		work /c 800
		near "$(cgroup_total /c 4)" $(($(usage_ns /c) - $2)) 1%
		expect "$(cgroup_total other 4)" $1
	EOF
}

@test "a dead row that has been read makes way, and overflow is reported" {
	with_cgroups <<-'EOF'
		reload max_cgroups=3
		mkdir $cgroups/a $cgroups/b $cgroups/c
		sleep 1
		rmdir $cgroups/a $cgroups/b
		cat /dev/socstat >/dev/null
		mkdir $cgroups/web
		work /web 800
		near "$(cgroup_total /web 4)" "$(usage_ns /web)" 1%
		expect "$(cgroup_rows) $(record dropped cgroups)" '/ /b /c /web other 0'
		# Nobody has read the last of /c.
		mkdir $cgroups/d
		sleep 1
		rmdir $cgroups/c
		mkdir $cgroups/e
		sleep 1
		grep '^cgroups working .*overflow' $socstat/status
		expect "$(cgroup_rows)" '/ /c /d /web other'
		sleep 1
		expect "$(cgroup_rows)" '/ /d /e /web other'
		socstat doctor | tr -s ' \n' ' ' | grep 'FAIL cgroups .* found no room fix: .*max_cgroups'
	EOF
}

@test "it is switched at run time, and its totals stand still while it is off" {
	with_cgroups <<-'EOF'
		mkdir $cgroups/web $cgroups/gone
		reload
		for round in 1 2; do
			echo 1 >/sys/module/socstat/parameters/cgroups
			work /web 400
			echo 0 >/sys/module/socstat/parameters/cgroups
			work /web 400
			[ $round = 2 ] || { rmdir $cgroups/gone; mkdir $cgroups/new; sleep 400; }
		done
		near "$(cgroup_total /web 4)" $(($(usage_ns /web) / 2)) 1%
		echo 1 >/sys/module/socstat/parameters/cgroups
		sleep 301
		expect "$(cgroup_rows)" '/ /new /web other'
	EOF
}

@test "with cgroup_uids the rows are users" {
	with_cgroups <<-'EOF'
		reload cgroup_uids=1
		# The shell ends on the scheduler's count of its time, since others may share its CPU.
		ran=$(su user -c 'taskset -p 2 $$ >/dev/null
			read before rest </proc/$$/schedstat
			until read now rest </proc/$$/schedstat && [ $((now - before)) -ge 5000000000 ]; do :; done
			echo $((now - before))')
		expect "$(cgroup_rows)" "other uid:0 uid:$(id -u user)"
		near "$(cgroup_total uid:$(id -u user) 4 policy1)" $ran 1%
	EOF
}

@test "a policy that comes after the load is counted, and time without one is at an unknown rate" {
	with_cgroups <<-'EOF'
		mkdir $cgroups/web
		without socstat cpufreq_dt
		reload
		work /web 200
		early=$(usage_ns /web)
		set -- $(grep '^cgroup_cpu /web no-policy ' /dev/socstat | cut -d ' ' -f 4-)
		near "$1" "$early" 1%
		expect "$2 $4" "0 $1"
		socstat show --format tsv | grep '^cgroup/web' | tee /tmp/figures | grep 'CPU time'
		expect "$(grep -c 'cycles\|mean' /tmp/figures)" 0
		modprobe cpufreq-dt
		await cpufreq/policy1
		work /web 400
		known=$(($(usage_ns /web) - early))
		rmmod cpufreq_dt
		work /web 800
		near "$(cgroup_total /web 4)" "$(usage_ns /web)" 1%
		near "$(cgroup_total /web 7)" $(($(usage_ns /web) - known)) 1%
	EOF
}
