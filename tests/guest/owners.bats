#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Who holds a limit or a floor. Each spell is a sleep of known length.

load ../lib/clocks

setup_file() {
	board_start --icount --dts "$TOP/tests/board/dts/causes.dts"
	guest 'modprobe -a board_clocks board_script'
}
teardown_file() { board_stop; }
setup() {
	on_board <<-'EOF'
		without socstat board_limits board_requests board_rival board_thermal board_devfreq cpufreq_dt
		modprobe -a cpufreq-dt board_devfreq board_thermal board_limits board_requests board_rival
		reload
	EOF
}
all_need device-tree

# with_clock ID SENSOR FILES TOP_KHZ NEXT_KHZ LOWEST_KHZ UNIT, and the script on standard input.
with_clock() {
	on_board <<-EOF
		. /etc/causes.sh
		ours=\$clock/$1 target=${1#*/} sensor=$2 top=$4 next=$5 lowest=$6
		user() { echo \${2}$7 >$3\${1}_freq; }
		vendor() { tell requests \$target "\$@"; }
		owner() { usleep 10000; cat \$ours/\${1:-limit}_owner; }
		names() { cut -d' ' -f1 \$ours/\$1 | xargs; }
		seconds() { awk -v key=\$2 '\$1 == key { print \$2 / 1e9 }' \$ours/\$1; }
		# adds_up RECORD COLUMN TOTAL_COLUMN, within one snapshot. The shell's numbers are exact.
		adds_up() {
			cat /dev/socstat >/tmp/now
			column() { grep "^\$1 ${1/\// } " /tmp/now | cut -d' ' -f\$2 | xargs | tr ' ' +; }
			expect \$((\$(column \$1 \$2))) \$(column clock_limits \$3)
		}
		$(cat)
	EOF
}
with_policy() {
	with_clock cpufreq/policy0 0 /sys/devices/system/cpu/cpufreq/policy0/scaling_ 1416000 1200000 408000 ''
}
with_device() {
	with_clock devfreq/board-memory 2 /sys/class/devfreq/board-memory/ 1600000 800000 400000 000
}
with_each() {
	local script

	script=$(cat)
	with_policy <<<"$script" && echo 'The policy passed.' && with_device <<<"$script"
}

@test "heat, a heap request and the user overlap, tie and uncover one another" {
	with_each <<-'EOF'
		expect "$(owner) $(names capped_by_ns)" 'none '
		heat $sensor; sleep 10; expect $(owner) thermal
		vendor max $lowest; sleep 20; expect $(owner) board_requests
		user max $lowest; sleep 7; expect $(owner) user
		vendor max $top; sleep 3; expect $(owner) user
		user max $next; sleep 5; expect $(owner) user
		user max $top; sleep 11; expect $(owner) thermal
		vendor max $next; sleep 4; expect $(owner) thermal
		cool $sensor; sleep 6; expect $(owner) board_requests
		vendor max 0; sleep 3; expect $(owner) none

		expect "$(names capped_by_ns)" 'user thermal board_requests'
		near "$(seconds capped_by_ns thermal)" 25 1%
		near "$(seconds capped_by_ns board_requests)" 26 1%
		near "$(seconds capped_by_ns user)" 15 1%
		expect "$(names limit_ns)" "${lowest}000 ${next}000"
		near "$(seconds limit_ns ${lowest}000)" 30 1%
		near "$(seconds limit_ns ${next}000)" 36 1%
		expect "$(cat $ours/times_capped $ours/floored_by_ns)" 1
		adds_up owner 5 6
		adds_up limit 5 6
	EOF
}

@test "heat that came while the user's cap hid it is still named" {
	with_each <<-'EOF'
		user max $lowest
		heat $sensor
		user max $top
		expect $(owner) thermal
		cool $sensor
		expect $(owner) none
		user max $next
		expect "$(owner) $(cat $ours/times_capped)" 'user 2'
	EOF
}

@test "a heap request that was hidden from its start is unknown, until it moves" {
	needs whole-stacks
	with_each <<-'EOF'
		user max $lowest
		vendor max $next
		user max $top
		expect $(owner) unknown
		vendor max $lowest
		expect $(owner) board_requests
	EOF
}

@test "a new request doesn't inherit the name of one that had its address" {
	with_each <<-'EOF'
		vendor max $next
		user max $lowest
		vendor max 0
		tell rival $target max $next
		user max $top
		expect $(owner) unknown
		tell rival $target max 0
		vendor max $next
		vendor max 0
		tell rival $target max $next
		expect $(owner) board_rival
	EOF
}

@test "floors have owners too" {
	with_each <<-'EOF'
		vendor min $next; sleep 8; expect $(owner floor) board_requests
		user min $top; sleep 5; expect $(owner floor) user
		user min $lowest; sleep 4; expect $(owner floor) board_requests
		vendor min 0; sleep 2; expect $(owner floor) none
		near "$(seconds floored_by_ns board_requests)" 12 1%
		near "$(seconds floored_by_ns user)" 5 1%
		expect "$(names capped_by_ns)" ''
		adds_up owner 6 8
	EOF
}

@test "a policy's cooling device and a static request are named, even from before the load" {
	needs data-symbols
	with_policy <<-'EOF'
		heat $sensor
		reload
		expect $(owner) thermal
		tell limits cap $lowest
		reload
		expect $(owner) board_limits
		tell limits cap 0
		expect $(owner) thermal
	EOF
}

@test "a disabled rate has no owner, even while a looser request wins" {
	with_device <<-'EOF'
		user max $next
		tell limits withdraw ${top}000
		tell limits withdraw ${next}000
		expect $(owner) unknown
		tell limits restore ${next}000
		expect $(owner) user
		tell limits restore ${top}000
	EOF
}

@test "hardware throttling is counted apart from caps, and is unknown until it is reported" {
	needs pressure
	with_policy <<-'EOF'
		echo performance >/sys/devices/system/cpu/cpufreq/policy0/scaling_governor
		heat $sensor; sleep 3; cool $sensor
		cat $ours/throttled_ns 2>&1 | grep 'No data'
		tell thermal throttle 0 $lowest; sleep 6
		heat $sensor; sleep 1; cool $sensor; sleep 3
		tell thermal throttle 0 $top; sleep 5
		near "$(cat $ours/throttled_ns)" 10e9 1%
		near "$(cat $ours/capped_ns)" 4e9 1%
	EOF
}

@test "throttling ends when the driver stops reporting it, though no report says so" {
	needs pressure
	with_policy <<-'EOF'
		echo performance >/sys/devices/system/cpu/cpufreq/policy0/scaling_governor
		tell thermal throttle 0 $next; sleep 5
		user max $lowest; sleep 60
		near "$(cat $ours/throttled_ns)" 5e9 1%
		# An interrupt that finds nothing to slow adds nothing.
		for _ in $(seq 10); do tell thermal throttle 0 $next; sleep 1; done
		near "$(cat $ours/throttled_ns)" 5e9 1%
	EOF
}

@test "a driver that writes the policy's own request is not taken for the user" {
	needs whole-stacks
	with_policy <<-'EOF'
		tell limits floor $next; sleep 8; expect $(owner floor) board_limits
		user min $top; sleep 5; expect $(owner floor) user
		near "$(seconds floored_by_ns board_limits)" 8 1%
		near "$(seconds floored_by_ns user)" 5 1%
	EOF
}

@test "owners=0 names nobody, and limits are still counted" {
	with_each <<-'EOF'
		switch() { echo $1 >/sys/module/socstat/parameters/owners; }
		reload
		expect "$(cat /sys/module/socstat/parameters/owners) $(state_of owners)" 'Y working'
		vendor max $next; sleep 5
		switch 0
		named=$(seconds capped_by_ns board_requests)
		sleep 7
		expect "$(owner) $(state_of owners)" 'unknown off'
		user max $lowest; sleep 3; expect $(owner) unknown
		# The same address now has another owner, which socstat could not see.
		vendor max 0
		tell rival $target max $next
		switch 1; sleep 4; expect $(owner) user
		# Switching takes a moment, which may go to either side.
		expect "$(seconds capped_by_ns board_requests) ${named%.*}" "$named 5"
		expect "$(seconds capped_by_ns unknown | cut -d . -f 1)" 10
		expect "$(seconds capped_by_ns user | cut -d . -f 1)" 4
		adds_up owner 5 6
		user max $top; expect $(owner) unknown

		reload owners=0
		user max $lowest
		expect "$(owner) $(state_of owners)" 'unknown off'
	EOF
}
