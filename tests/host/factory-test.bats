# SPDX-License-Identifier: GPL-2.0-only
# docs/factory-test.sh under busybox, and with Debian's mawk.

load ../lib/reader

setup() {
	cd "$BATS_TEST_TMPDIR" || return
	board_at 10 >later
	mkdir bin
	ln -s "$(command -v busybox)" bin/sh
	ln -s sh bin/cat
	ln -s sh bin/cp
	ln -s sh bin/awk
}

# factory [VARIABLE=VALUE...]: over the ten seconds between the two snapshots.
factory() {
	cp "$BOARD" board
	env PATH="$PWD/bin" SNAPSHOT=board "$@" sh "$TOP/docs/factory-test.sh" cp later board
}

judges_each_policy() {
	run -1 factory PERCENT=70
	[ "${lines[0]}" = 'PASS cpufreq/policy0: 70.0% at 1800000000 Hz, mean 1560000000 Hz, capped 0.0%' ]
	[ "${lines[1]}" = 'FAIL cpufreq/policy2: 0.0% at 2400000000 Hz, mean 408000000 Hz, capped 100.0%' ]
}

@test "a capped policy fails, and rates past 2^31 print whole" {
	judges_each_policy
	run -0 factory CLOCKS=gpu
	sed -i 's/policy2 408000000 60000000000/policy2 408000000 50000000000/
		s/policy2 2400000000 50000000000/policy2 2400000000 60000000000/' later
	run -0 factory CLOCKS=policy2
	[[ $output = *'100.0% at 2400000000 Hz, mean 2400000000 Hz'* ]]
}

@test "mawk gives the same" {
	rm bin/sh bin/awk
	ln -sf "$(command -v dash)" "$(command -v cat)" "$(command -v cp)" bin
	mv bin/dash bin/sh
	ln -s "$(command -v mawk)" bin/awk
	judges_each_policy
}

@test "a failed source fails, and what can't be judged is no pass" {
	run -2 factory CLOCKS=npu
	sed -i 's/^status mali working/status mali failed/' later
	run -1 factory CLOCKS=gpu
	sed -i 's/^session .*/session 00000000000000aa/' later
	run -2 factory CLOCKS=gpu
	rm later
	run -2 factory CLOCKS=gpu
}

@test "a cluster that was offline fails: during the load, or since before the module was loaded" {
	run -0 factory CLOCKS=policy0 PERCENT=70
	cp later online
	sed -i '/^end/i clock_offline cpufreq policy0 1000000000' later
	run -1 factory CLOCKS=policy0 PERCENT=70
	[ "$output" = 'FAIL cpufreq/policy0: all of its CPUs were offline' ]
	sed '/^end/i cpu 4 - 0' online >later
	run -1 factory 'CLOCKS=policy[04]' PERCENT=70
	[ "${lines[0]}" = 'FAIL cpu4: it is offline' ]
}

@test "a load that is too short, or that leaves a policy idle, is not judged" {
	run -2 factory CLOCKS=policy0 PERCENT=70 BUSY=90
	[ "$output" = 'the load kept cpufreq/policy0 busy for only 80.0% of the time' ]
	sed -i 's/^monotonic_ns .*/monotonic_ns 105002000000/' later
	run -2 factory CLOCKS=policy0 PERCENT=70
	[ "$output" = 'the load ran for less than a second' ]
}

@test "PERCENT may end in a percent sign, and anything but a percentage is refused" {
	local percent

	run -0 factory CLOCKS=gpu PERCENT=90%
	run -0 factory CLOCKS=policy0 PERCENT=9%
	run -1 factory CLOCKS=policy0 PERCENT=100%
	for percent in most 101 -1 0,9; do
		run -2 factory CLOCKS=policy0 "PERCENT=$percent"
		[ "$output" = "PERCENT must be a number from 0 to 100, not '$percent'" ]
	done
}

@test "the mean of a policy with bins comes from its exact cycles" {
	sed '/^end/i clock_bins cpufreq policy0 600000000 1000000000 0' "$BOARD" >binned
	sed -i '/^end/i clock_bins cpufreq policy0 600000000 16000000000 0' later
	BOARD=binned run -0 factory CLOCKS=policy0 PERCENT=70
	[[ $output = *'70.0% at 1800000000 Hz, mean 1500000000 Hz'* ]]
}
