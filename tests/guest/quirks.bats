#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# What some real boards have, and the usual virtual one lacks.

load ../lib/clocks

setup_file() {
	board_start --icount --dts "$TOP/tests/board/dts/quirks.dts"
	guest 'modprobe -a board_clocks cpufreq-dt socstat'
}
teardown_file() { board_stop; }
all_need device-tree

@test "a clock that its provider lacks is named, and the node's others count" {
	on_board <<-'EOF'
		grep -q '^device-tree failed .*"hole"' $socstat/status
		expect "$(growing clk/dial)" 100000000
	EOF
}

@test "a policy is not capped by having boost off" {
	[[ ${BOARD_KERNEL-} != backports ]] || skip "7.3.4's cpufreq-dt stays at its boost rate once boost is off"
	on_board <<-'EOF'
		cd $clock/cpufreq/policy0
		for step in '1 1800000000' '0 1416000000'; do
			echo "${step% *}" >/sys/devices/system/cpu/cpufreq/boost
			sleep 5
			expect "$(cat top_rate limit | xargs)" "${step#* } ${step#* }"
		done
		near "$(cat capped_ns)" 0 10000000
	EOF
}

@test "nor by having its own boost off" {
	[[ ${BOARD_KERNEL-} != backports ]] || skip "7.3.4's cpufreq-dt stays at its boost rate once boost is off"
	guest '[ -e /sys/devices/system/cpu/cpufreq/policy0/boost ]' || skip 'before Linux 6.6 a policy has no such switch'
	on_board <<-'EOF'
		cd /sys/devices/system/cpu/cpufreq
		echo 1 >boost
		echo 0 >policy0/boost
		sleep 5
		expect "$(cat policy0/scaling_max_freq $clock/cpufreq/policy0/top_rate | xargs)" '1416000 1416000000'
		near "$(cat $clock/cpufreq/policy0/capped_ns)" 0 10000000

		# With boost on, that same limit is a cap.
		echo 1 >policy0/boost
		echo 1416000 >policy0/scaling_max_freq
		sleep 5
		near "$(cat $clock/cpufreq/policy0/capped_ns)" 5000000000 1%
	EOF
}

@test "switching boost under a driver's limit is no cap of the user's" {
	[[ ${BOARD_KERNEL-} != backports ]] || skip "7.3.4's cpufreq-dt stays at its boost rate once boost is off"
	on_board <<-'EOF'
		modprobe board_limits
		cd /sys/devices/system/cpu/cpufreq
		echo 0 >boost
		echo 1 >boost
		reload
		# Boost's request ties with this one, so cpufreq sends no event for it.
		echo cap 1416000 >/sys/kernel/debug/board_limits; sleep 5
		echo 0 >boost; sleep 20
		expect "$(attribute cpufreq/policy0 top_rate limit_owner | xargs)" '1416000000 none'
		near "$(attribute cpufreq/policy0 capped_ns)" 5e9 1%
		near "$(attribute cpufreq/policy0 capped_by_ns | sed -n 's/^board_limits //p')" 5e9 1%
		rmmod board_limits
	EOF
	# Without the stack, the moment until the policy is read again goes to the user.
	board_lacks whole-stacks >/dev/null || on_board <<-'EOF'
		expect "$(attribute cpufreq/policy0 capped_by_ns | cut -d' ' -f1)" board_limits
	EOF
}
