#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# cpufreq policies and devfreq devices, under the kernel's own drivers.

load ../lib/clocks

setup_file() {
	board_start --icount=4 --cpus 4
	guest 'modprobe -a board_clocks board_script cpufreq_powersave cpufreq_userspace'
}
teardown_file() { board_stop; }
setup() { on_board <<<'without socstat cpufreq_dt board_fast_switch board_devfreq'; }

# Under a changing load, each rate of policy0 gains what it does in time_in_state.
# That file counts in ticks of 10 ms.
# The argument loads a driver and starts counting.
agrees_with_time_in_state() {
	{ echo "$1" && cat; } <<-'EOF' >"$BATS_TEST_TMPDIR/script"
		policy=/sys/devices/system/cpu/cpufreq/policy0
		await cpufreq/policy0
		# The two reads are some ticks apart. At one rate, that gap cancels out.
		both() {
			echo powersave >$policy/scaling_governor
			snapshot
			while read -r line; do echo "ticks $line"; done <$policy/stats/time_in_state
		}
		both >/tmp/before
		echo schedutil >$policy/scaling_governor
		# time_in_state errs by up to a jiffy at each transition, so keep them few.
		echo 100000 >"$(find ${policy%/*} -name rate_limit_us | grep -v policy2)"
		for percent in 100 5 45 70 20; do
			taskset 1 duty-cycle $percent 400
		done
		both >/tmp/after
		# Without the device tree's CPU capacities, schedutil hardly stays at a middle rate.
		[ -d /proc/device-tree ] && rates=3 || rates=2
		awk -v rates=$rates '
			{ sign = FILENAME ~ /after/ ? 1 : -1 }
			$1 == "ticks" { theirs[$2] += sign * $3 * 10 }
			$1 == "residency" && $3 == "policy0" { ours[$4 / 1000] += sign * $5 / 1e6 }
			END {
				for (khz in theirs) {
					print khz " kHz: " ours[khz] " ms, against " theirs[khz]
					used += theirs[khz] > 100
					wrong += ours[khz] - theirs[khz] > 20 || theirs[khz] - ours[khz] > 20
				}
				exit wrong || used < rates
			}' /tmp/before /tmp/after
	EOF
	on_both <"$BATS_TEST_TMPDIR/script"
}

@test "under schedutil, residency is within two ticks of time_in_state" {
	agrees_with_time_in_state 'modprobe cpufreq-dt; reload'
}

@test "so it is with fast switching, which socstat doesn't prevent" {
	needs fast-switch
	agrees_with_time_in_state 'reload; modprobe board_fast_switch'
	(($(guest 'cat /sys/module/board_fast_switch/parameters/fast_switches') > 3))
}

@test "a policy that never changes counts from load, with its whole table listed" {
	on_both sysfs-rate <<-'EOF'
		modprobe cpufreq-dt
		echo powersave >/sys/devices/system/cpu/cpufreq/policy2/scaling_governor
		sleep 1
		reload
		expect "$(clocks_of cpufreq)" 'policy0 policy2'
		sleep 10
		near "$(ns_at cpufreq/policy2 600000000)" 10000000000 5%
		expect "$(attribute cpufreq/policy2 residency_ns | tail -n +2 | xargs)" \
			'1008000000 0 1608000000 0 2016000000 0 2400000000 0'
		expect "$(attribute cpufreq/policy2 cpus top_rate rate transitions unknown_ns | xargs)" \
			'2-3 2400000000 600000000 0 0'
	EOF
}

@test "a policy counts from when it appears, and is unknown once its driver has left" {
	on_both sysfs-rate <<-'EOF'
		reload
		expect "$(state_of cpufreq)" absent
		sleep 5
		modprobe cpufreq-dt
		sleep 10
		near "$(attribute cpufreq/policy0 total_ns)" 10000000000 5%
		expect "$(state_of cpufreq)" working
		rmmod cpufreq-dt
		expect "$(growing cpufreq/policy0)" unknown
		modprobe cpufreq-dt
		echo powersave >/sys/devices/system/cpu/cpufreq/policy0/scaling_governor
		expect "$(growing cpufreq/policy0)" 408000000
	EOF
}

@test "a governor change is one transition, however many CPUs share the policy" {
	on_both sysfs-rate <<-'EOF'
		modprobe cpufreq-dt
		cd /sys/devices/system/cpu/cpufreq/policy2
		echo powersave >scaling_governor
		reload
		echo performance >scaling_governor
		expect "$(growing cpufreq/policy2) $(attribute cpufreq/policy2 transitions)" '2400000000 1'
	EOF
}

@test "hotplug loses no time, and a returning policy's rate is read afresh" {
	on_both sysfs-rate <<-'EOF'
		modprobe cpufreq-dt
		cd /sys/devices/system/cpu
		echo userspace >cpufreq/policy2/scaling_governor
		echo 1008000 >cpufreq/policy2/scaling_setspeed
		reload
		totals() { snapshot | awk '$1 == "clock" && $2 == "cpufreq" { print $7 }'; }
		before=$(totals)
		echo 0 >cpu2/online
		echo 1608000 >cpufreq/policy2/scaling_setspeed
		expect "$(growing cpufreq/policy2)" 1608000000
		echo 0 >cpu3/online
		expect "$(growing cpufreq/policy2)" 1608000000
		script 'rate cluster1 2016000000' # as firmware might; cpufreq says nothing
		echo 1 >cpu2/online
		echo 1 >cpu3/online
		expect "$(growing cpufreq/policy2)" "$(cat cpufreq/policy2/scaling_cur_freq)000"
		expect "$(growing cpufreq/policy2)" 2016000000
		set -- $before $(totals)
		near $(($4 - $2)) $(($3 - $1)) 5000000
	EOF
}

@test "time with all of a policy's CPUs offline is shown beside its residency" {
	on_both <<-'EOF'
		modprobe cpufreq-dt
		cd /sys/devices/system/cpu
		reload
		echo 0 >cpu2/online
		sleep 5
		echo 0 >cpu3/online
		sleep 20
		echo 1 >cpu3/online
		sleep 5
		echo 1 >cpu2/online
		snapshot >/tmp/now
		near "$(sed -n 's/^clock_offline cpufreq policy2 //p' /tmp/now)" 20000000000 3%
		grep -qx 'clock_offline cpufreq policy0 0' /tmp/now
		[ $backend = bpf ] || grep -qx "clock_offline cpufreq policy2 $(cat $clock/cpufreq/policy2/offline_ns)" /tmp/now
	EOF
}

@test "a policy whose CPUs are offline at load appears when they return" {
	on_both <<-'EOF'
		modprobe cpufreq-dt
		cd /sys/devices/system/cpu
		echo 0 | tee cpu[23]/online >/dev/null
		reload
		expect "$(clocks_of cpufreq)" policy0
		echo 1 | tee cpu[23]/online >/dev/null
		await cpufreq/policy2
	EOF
}

@test "time suspended is shown apart, and charged to no clock" {
	needs wake-alarm
	on_both <<-'EOF'
		modprobe cpufreq-dt
		reload
		script 'rate dial 1' 'rate dial 123000000'
		totals() {
			snapshot | awk '$1 ~ /^(boottime|suspended)_ns/ { print $2 } $1 == "clock" && $3 ~ /dial|policy0/ { print $7 }'
		}
		cd /sys/kernel/tracing
		echo boot >trace_clock
		echo 1 >events/power/suspend_resume/enable
		set -- $(totals)
		suspend-for 20 || suspend-for 20
		sleep 1
		set -- "$@" $(totals)
		expect "$2 $#" '0 8'
		echo 0 >events/power/suspend_resume/enable
		near "$6" "$(awk '/machine_suspend/ { slept += ($NF == "end" ? 1e9 : -1e9) * $(NF - 3) }
			END { print slept }' trace)" 1%
		[ "$6" -gt 0 ]
		near $(($7 - $3)) $(($5 - $1 - $6)) 1%
		near $(($8 - $4)) $(($5 - $1 - $6)) 1%
		expect "$(totals | sed -n 2p) $(growing clk/dial)" "$6 123000000"
		[ $backend = bpf ] || expect "$(cat $socstat/suspended_ns)" "$6"
	EOF
}

@test "a devfreq device that never changes counts from load, with its table listed" {
	on_both <<-'EOF'
		end_unless_devfreq_is_followed
		script 'rate memory 400000000'
		modprobe board_devfreq
		sleep 1
		reload
		sleep 10
		near "$(ns_at devfreq/board-memory 400000000)" 10000000000 5%
		expect "$(attribute devfreq/board-memory residency_ns top_rate | tail -n +2 | xargs)" \
			'800000000 0 1600000000 0 1600000000'
	EOF
}

@test "a late devfreq device is found, agrees with the board's truth, and may leave" {
	on_both <<-'EOF'
		end_unless_devfreq_is_followed
		script 'rate memory 400000000'
		reload
		expect "$(state_of devfreq)" absent
		modprobe board_devfreq
		expect "$(growing devfreq/board-memory) $(state_of devfreq)" '400000000 working'
		set_freq=/sys/class/devfreq/board-memory/userspace/set_freq
		earlier=$(truth_at memory 1600000000)
		echo 1600000000 >$set_freq
		sleep 2
		echo 800000000 >$set_freq
		near "$(ns_at devfreq/board-memory 1600000000)" $(($(truth_at memory 1600000000) - ${earlier:-0})) 0.1%
		expect "$(attribute devfreq/board-memory transitions)" 2
		rmmod board_devfreq
		expect "$(growing devfreq/board-memory)" unknown
		modprobe board_devfreq
		usleep 50000
		expect "$(growing devfreq/board-memory)" 800000000
	EOF
}

@test "a devfreq device that counts in kHz is shown in Hz" {
	on_board <<-'EOF'
		script 'rate memory 400000000'
		modprobe board_devfreq unit=1000
		reload
		device=/sys/class/devfreq/board-memory
		echo 1600000 >$device/userspace/set_freq
		expect "$(growing devfreq/board-memory)" "$(cat /sys/kernel/debug/clk/memory/clk_rate)"
		expect "$(rates_of devfreq/board-memory)" '400000000 800000000 1600000000'
		echo 800000 >$device/max_freq
		expect "$(attribute devfreq/board-memory rate limit top_rate limit_owner | xargs)" \
			'800000000 800000000 1600000000 user'
	EOF
}
