#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Limits, floors and runtime suspend. Each lasts for a sleep of known length.

load ../lib/clocks

setup_file() {
	board_start --icount
	guest 'modprobe -a board_clocks board_script cpufreq_powersave cpufreq_userspace cpufreq-dt'
}
teardown_file() { board_stop; }

setup() {
	on_board <<-'EOF'
		without socstat board_limits board_devfreq
		script 'rate memory 400000000'
		modprobe -a board_devfreq board_limits
		cd /sys/devices/system/cpu/cpufreq/policy0
		echo performance >scaling_governor
		echo 408000 >scaling_min_freq
		echo 1416000 >scaling_max_freq
		usleep 10000
		reload
	EOF
}

# Run standard input with $ours and $theirs set to the two folders of one clock.
with() {
	on_board <<-EOF
		ours=\$clock/$1 theirs=$2
		seconds() { awk -v ns="\$(cat \$ours/\$1)" 'BEGIN { print ns / 1e9 }'; }
		limits() { usleep 10000; cat \$ours/floor \$ours/limit \$ours/top_rate | xargs; }
		$(cat)
	EOF
}
with_policy() { with cpufreq/policy0 /sys/devices/system/cpu/cpufreq/policy0; }
with_device() { with devfreq/board-memory /sys/class/devfreq/board-memory; }

@test "a policy with its whole range is neither capped nor floored" {
	with_policy <<-'EOF'
		sleep 5
		expect "$(limits)" '408000000 1416000000 1416000000'
		grep -qw '^clock_limits cpufreq policy0 1416000000 408000000 0 0 0 0' /dev/socstat
		[ ! -e $ours/runtime_suspended_ns ]
	EOF
}

@test "the factory test doesn't pass an idle board that sits at its top rate" {
	guest "cat >/tmp/factory <<'END'
$(<"$TOP/docs/factory-test.sh")
END"
	on_board <<-'EOF'
		sh /tmp/factory sleep 2 2>&1 | grep '^the load kept cpufreq/policy0 busy for only [0-9]\.'
	EOF
}

@test "scaling_max_freq caps a policy, at the table's next rate down" {
	with_policy <<-'EOF'
		echo 1000000 >$theirs/scaling_max_freq
		expect "$(limits)" '408000000 816000000 1416000000'
		sleep 6
		echo powersave >$theirs/scaling_governor
		sleep 4
		echo 1416000 >$theirs/scaling_max_freq
		sleep 3
		near "$(seconds capped_ns)" 10 1%
		near "$(seconds at_limit_ns)" 6 1%
		expect "$(cat $ours/floored_ns $clock/cpufreq/policy1/capped_ns | xargs)" '0 0'
	EOF
}

@test "a frequency QoS request caps a policy, from load if it came before" {
	with_policy <<-'EOF'
		echo 'cap 1200000' >/sys/kernel/debug/board_limits
		sleep 2
		reload
		sleep 20
		echo 'cap 0' >/sys/kernel/debug/board_limits
		sleep 3
		near "$(seconds capped_ns)" 20 1%
		near "$(seconds at_limit_ns)" 20 1%
		expect "$(limits)" '408000000 1416000000 1416000000'
	EOF
}

@test "scaling_min_freq raises a policy's floor" {
	with_policy <<-'EOF'
		echo 900000 >$theirs/scaling_min_freq
		expect "$(limits)" '1200000000 1416000000 1416000000'
		sleep 3
		echo powersave >$theirs/scaling_governor
		sleep 5
		echo 408000 >$theirs/scaling_min_freq
		sleep 3
		near "$(seconds floored_ns)" 8 1%
		near "$(seconds at_floor_ns)" 5 1%
		expect "$(cat $ours/capped_ns)" 0
	EOF
}

@test "max_freq caps a device, even where its rate doesn't change" {
	with_device <<-'EOF'
		echo 400000000 >$theirs/userspace/set_freq
		echo 1000000000 >$theirs/max_freq
		expect "$(limits)" '400000000 800000000 1600000000'
		sleep 4
		echo 800000000 >$theirs/userspace/set_freq
		sleep 6
		echo 0 >$theirs/max_freq
		sleep 3
		near "$(seconds capped_ns)" 10 1%
		near "$(seconds at_limit_ns)" 6 1%
	EOF
}

@test "a disabled OPP caps a device, and min_freq raises its floor" {
	with_device <<-'EOF'
		echo 'withdraw 1600000000' >/sys/kernel/debug/board_limits
		sleep 4
		echo 800000000 >$theirs/min_freq
		expect "$(limits)" '800000000 800000000 1600000000'
		sleep 4
		echo 'restore 1600000000' >/sys/kernel/debug/board_limits
		sleep 2
		echo 0 >$theirs/min_freq
		near "$(seconds capped_ns)" 8 1%
		near "$(seconds floored_ns)" 6 1%
		near "$(seconds at_floor_ns)" 6 1%
	EOF
}

@test "a device that has left has no limit, and is capped no longer" {
	with_device <<-'EOF'
		echo 800000000 >$theirs/max_freq
		sleep 10
		rmmod board_devfreq
		sleep 5
		near "$(seconds capped_ns)" 10 1%
		grep -q '^clock_limits devfreq board-memory - - ' /dev/socstat
	EOF
}

@test "a device's runtime-suspended time counts from load, and outlasts its driver" {
	with_device <<-'EOF'
		control=/sys/devices/platform/board-memory/power/control
		echo auto >$control
		sleep 7
		reload
		sleep 10
		echo on >$control
		sleep 3
		near "$(seconds runtime_suspended_ns)" 10 1%
		echo auto >$control
		sleep 5
		rmmod board_devfreq
		modprobe board_devfreq
		sleep 3
		near "$(seconds runtime_suspended_ns)" 15 1%
		grep -qx "clock_runtime_suspended devfreq board-memory $(cat $ours/runtime_suspended_ns)" /dev/socstat
	EOF
}
