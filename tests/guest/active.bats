#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Time out of idle, and time enabled.

load ../lib/clocks

setup_file() {
	board_start --icount=4 --cpus 4
	# shellcheck disable=SC2016 # the guest expands it
	guest 'modprobe -a board_clocks board_script cpufreq_powersave cpufreq_userspace cpufreq-dt
		echo powersave | tee /sys/devices/system/cpu/cpufreq/policy*/scaling_governor >/dev/null
		taskset -p 1 $PPID >/dev/null'
}
teardown_file() { board_stop; }

# Run standard input with two more words. percent_during COMMAND... prints the
# share of that time that policy2 was active, and then that its CPUs were busy.
with_policy() {
	on_board <<-EOF
		reload
		activity() { grep '^clock_activity cpufreq policy2 ' /dev/socstat; }
		percent_during() {
			{ activity; "\$@"; activity; } | awk '
				{ seen = \$5 - seen; active = \$6 - active; busy = \$7 - busy }
				END { print 100 * active / seen, 100 * busy / seen }'
		}
		$(cat)
	EOF
}

@test "activity=0 counts none, and status says how to turn it on" {
	on_board <<-'EOF'
		reload activity=0
		script 'enable gpu' 'disable gpu'
		expect "$(state_of cpu-idle) $(state_of clk-enable)" 'off off'
		grep -q '^cpu-idle off .*activity=1' $socstat/status
		expect "$(ls $clock/cpufreq/policy0 $clock/clk | grep -c 'active\|gpu')" 0
		expect "$(grep -c '^clock_activity\|^active_residency' /dev/socstat)" 0
	EOF
}

@test "a 25% load is 25% active, at the rate that it ran at" {
	with_policy <<-'EOF'
		cd $clock/cpufreq/policy2
		at_lowest() { awk '$1 == 600000000 { print $2 }' active_residency_ns; }
		sleep 5 # the module's load leaves work behind, for any CPU
		before=$(at_lowest)
		set -- $(percent_during taskset 4 duty-cycle 25 12000)
		near "$1" 25 2
		near "$2" 25 2
		near $(($(at_lowest) - before)) 3000000000 8%
		expect "$(tail -n +2 active_residency_ns | xargs)" '1008000000 0 1608000000 0 2016000000 0 2400000000 0'
		expect "$(state_of cpu-idle)" working
	EOF
}

@test "two busy CPUs make a policy active once, and busy twice" {
	with_policy <<-'EOF'
		taskset 4 duty-cycle 100 60000 & first=$!
		taskset 8 duty-cycle 100 60000 & second=$!
		usleep 300000
		set -- $(percent_during usleep 300000)
		kill $first $second
		near "$1" 100 1
		near "$2" 200 2
	EOF
}

@test "a CPU that is busy from before the start counts, though it sends no event" {
	with_policy <<-'EOF'
		# Not a load beside the busy CPU: under -icount, each of the module's patched
		# instructions would give it a whole turn, and the watchdog would fire.
		reload activity=0
		# Even at 100%, duty-cycle idles for its timer's slack in each period.
		taskset 8 sh -c 'while :; do :; done' &
		usleep 100000
		echo 1 >/sys/module/socstat/parameters/activity
		set -- $(percent_during usleep 300000) $(cat $clock/cpufreq/policy2/active)
		kill $!
		near "$1" 100 1
		expect "$3" 1
	EOF
}

@test "an offline CPU is not active, and counts again when it returns" {
	with_policy <<-'EOF'
		cd /sys/devices/system/cpu
		echo 0 | tee cpu[23]/online >/dev/null
		expect "$(percent_during sleep 2) $(cat $clock/cpufreq/policy2/active)" '0 0 0'
		echo 1 | tee cpu[23]/online >/dev/null
		set -- $(percent_during taskset 8 duty-cycle 50 2000)
		near "$1" 50 3
	EOF
}

@test "a scripted gate agrees with the board's truth to 0.1%" {
	on_board <<-'EOF'
		reload
		script 'rate dial 1000' 'enable dial' 'sleep 700000' 'disable dial' 'sleep 300000' \
			'rate dial 2000' 'sleep 200000' 'enable dial' 'enable dial' 'sleep 400000' \
			'disable dial' 'sleep 100000' 'rate dial 1000' 'sleep 900000' 'disable dial'
		await clk/dial
		for rate in 1000 2000; do
			near "$(awk -v rate=$rate '$1 == rate { print $2 }' $clock/clk/dial/active_residency_ns)" \
				"$(truth_at dial $rate 4)" 0.1%
		done
		near "$(cat $clock/clk/dial/active_ns)" 2100000000 1%
		near "$(ns_at clk/dial 2000)" "$(truth_at dial 2000)" 0.1%
	EOF
}

@test "time before a clock's state is known is not guessed" {
	on_board <<-'EOF'
		script 'enable gpu'
		reload
		script 'rate gpu 3000' 'sleep 1000000'
		await clk/gpu
		for file in active active_ns active_residency_ns; do
			cat $clock/clk/gpu/$file 2>&1 | grep -q 'No data'
		done
		expect "$(grep -c '^clock_activity clk gpu' /dev/socstat)" 0
		script 'disable gpu' 'sleep 2000000'
		set -- $(grep '^clock_activity clk gpu' /dev/socstat)
		expect "$4 $6" '0 0'
		near "$5" 2000000000 10%
	EOF
}

@test "a clock that is only gated takes no other clock's slot, and outside the inventory has no rate" {
	on_board <<-'EOF'
		reload max_clocks=4
		script 'enable quarter' 'sleep 1000000' 'disable quarter' 'rate dial 5000' 'rate gpu 6000'
		await clk/gpu
		expect "$(ls $clock/clk | xargs)" 'dial gpu half mux pll_a quarter'
		expect "$(cat $clock/clk/quarter/residency_ns)" ''
		near "$(cat $clock/clk/quarter/active_ns)" 1000000000 1%
		grep -qx 'clk 0' $socstat/dropped_events
	EOF
}

@test "socstat diff puts a clock that was left enabled first" {
	on_board <<-'EOF'
		run() {
			script 'rate gpu 1' 'rate dial 1' 'rate pll_b 1'
			reload
			script 'rate gpu 7000' 'rate dial 8000' 'rate pll_b 9000' 'enable gpu' 'enable dial' \
				'sleep 500000' 'disable gpu' "$1" 'sleep 4000000'
			cat /dev/socstat
		}
		run 'disable dial' >/tmp/good
		run 'sleep 1' >/tmp/bad
		script 'disable dial'
		socstat diff /tmp/good /tmp/bad | tee /tmp/diff
		grep -m 1 '^clk/\|^cpu' /tmp/diff | grep -q '^clk/dial .*\(active\|enabled\)'
	EOF
}

@test "a leak is one finding, even where neither the device tree nor debugfs gives its parents" {
	on_board <<-'EOF'
		reload
		script 'enable quarter' 'sleep 2000000'
		su user -c 'socstat why --format json' | grep '"left_enabled"' >/tmp/found
		script 'disable quarter'
		expect "$(cut -d'"' -f4 /tmp/found)" clk/quarter
		grep 'It keeps these on too: half, mux, pll_a' /tmp/found
	EOF
}

@test "activity is switched at run time, in one session, and counts only while it is on" {
	on_board <<-'EOF'
		reload activity=0
		session=$(cat $socstat/session)
		script 'rate gpu 200000000'
		await clk/gpu
		for round in 1 2; do
			echo 1 >/sys/module/socstat/parameters/activity
			expect "$(state_of cpu-idle) $(state_of clk-enable)" 'working working'
			script 'enable gpu'
			taskset 4 duty-cycle 100 2000
			sleep 28
			echo 0 >/sys/module/socstat/parameters/activity
			script 'disable gpu'
			taskset 4 duty-cycle 100 1000
			sleep 5
		done
		expect "$(state_of cpu-idle) $(state_of clk-enable) $(cat $socstat/session)" "off off $session"
		near "$(attribute cpufreq/policy2 observed_ns)" 60e9 2%
		# Each write waits for other CPUs, which is work too.
		near "$(attribute cpufreq/policy2 active_ns)" 4e9 10%
		near "$(attribute clk/gpu active_ns)" 60e9 2%
		cat $clock/clk/gpu/active 2>&1 | grep 'No data'
		echo maybe 2>&1 >/sys/module/socstat/parameters/activity | grep Invalid
	EOF
}
