#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Energy. By energy.dts, a busy CPU 1 draws 400 x V^2 x MHz microwatts, and the GPU 3000 x that.

load ../lib/clocks

setup_file() {
	board_start --icount=5 --dts "$TOP/tests/board/dts/mali.dts" --dts "$TOP/tests/board/dts/energy.dts" \
		--add "$TOP/docs/sweep.sh"
	# shellcheck disable=SC2016 # the guest expands it
	guest 'modprobe -a board_clocks board_script cpufreq-dt board_meter
		taskset -p 1 $PPID >/dev/null'
}
teardown_file() { board_stop; }
all_need arm64

with_words() {
	on_board <<-EOF
		. /etc/cgroups.sh
		policy=/sys/devices/system/cpu/cpufreq/policy1
		pin() { echo \${1}000 | tee \$policy/scaling_min_freq \$policy/scaling_max_freq >/dev/null; usleep 50000; }
		# figure SUBJECT FIGURE, of the run that was last saved.
		figure() { socstat show --source /tmp/run --format tsv | awk -F '\t' -v key="\$1 \$2" '\$1 " " \$2 == key { print \$4 }'; }
		measure() { socstat stat --output /tmp/report --save /tmp/run "\$@"; }
		joules() { socstat metrics | awk '/^socstat_clock_energy_joules_total.*policy1",model="kernel"/ { print \$2 }'; }
		$(cat)
	EOF
}

@test "joules are busy time by the device tree's power, and the cgroups' add up to their clock's" {
	with_words <<-'EOF'
		mkdir -p $cgroups/a $cgroups/b
		reload
		expect "$(state_of energy-model)" working
		socstat snapshot >/tmp/before
		# The idle task's interrupts are in no cgroup, and take 3% of this slow CPU. So it hardly idles.
		pin 1608; in_cgroup /a taskset 2 duty-cycle 100 8000
		pin 2400; in_cgroup /b taskset 2 duty-cycle 100 6000
		socstat snapshot --since /tmp/before >/tmp/run
		# 0.521 W at 0.9 V, and 1.1616 W at 1.1 V.
		near "$(figure cgroup/a energy)" "$(awk "BEGIN { print $(usage_ns /a) * 0.521e-9 }")" 1%
		near "$(figure cgroup/b energy)" "$(awk "BEGIN { print $(usage_ns /b) * 1.1616e-9 }")" 1%
		busy() { awk -v key="policy1 $1" '$1 == "active_residency" && $3 " " $4 == key { print $6 / 1e9 }' /tmp/run; }
		near "$(figure cpufreq/policy1 energy)" "$(awk "BEGIN { print $(busy 1608000000) * 0.521 + $(busy 2400000000) * 1.1616 }")" 1%
		near "$(socstat metrics --source /tmp/run | awk '/^socstat_cgroup_energy.*policy1/ { sum += $2 } END { print sum }')" \
			"$(figure cpufreq/policy1 energy)" 1%
		socstat why --source /tmp/run | tr -s '\n ' ' ' | grep 'Costliest: .* /b used .*relative'
	EOF
}

@test "with activity=0 there are no joules, and it says why" {
	with_words <<-'EOF'
		reload activity=0
		expect "$(joules)" ''
		socstat | tr -s '\n ' ' ' | grep 'cpufreq/policy1 unknown: it needs busy time; set .* activity=1'
	EOF
}

@test "no total falls when the kernel changes a table" {
	needs changing-energy-model
	with_words <<-'EOF'
		reload
		taskset 2 duty-cycle 100 1000
		before=$(joules)
		echo scale 50 >/sys/kernel/debug/board_meter
		after=$(joules)
		status=$(grep ^energy-model /sys/kernel/socstat/status)
		echo scale 200 >/sys/kernel/debug/board_meter
		awk "BEGIN { exit !($after >= $before && $before > 0.1) }"
		echo "$status" | grep 'has changed one since'
	EOF
}

@test "the GPU's joules are its busy time by its power, and its table outlasts its driver" {
	needs gpu-energy-model
	with_words <<-'EOF'
		modprobe -a governor_simpleondemand board_mali panfrost board_mali_jobs
		reload
		echo 800000000 >/sys/class/devfreq/70000000.gpu/min_freq
		measure -- mali-jobs game $(yes 'fragment=400 wait' | head -n 10)
		# 1.944 W at 0.9 V.
		near "$(figure devfreq/70000000.gpu energy)" 7.776 1%
		while cat /dev/socstat >/dev/null; do :; done &
		rmmod board_mali_jobs panfrost board_mali
		kill $!
		wait
		grep -x 'power devfreq 70000000.gpu 800000000 1944000 -' /dev/socstat
	EOF
}

@test "a counter is followed across its wrap, and a reset adds nothing" {
	with_words <<-'EOF'
		reload
		pin 2400
		steady=/sys/module/board_meter/parameters/steady
		trap "echo 0 >$steady" EXIT
		echo 1 >$steady
		echo counter 4294000000 >/sys/kernel/debug/board_meter
		measure -- sleep 10
		near "$(figure meter/big-rail power)" 0.24 0.5%
		# The power would be right even if the time around the wrap were dropped.
		near "$(figure meter/big-rail energy)" 2.4 10%
		expect "$(figure meter/fan power)" ''
		# It is polled, so a reset in a long run is not taken for a wrap.
		echo counter 3000000000 >/sys/kernel/debug/board_meter
		measure -- sh -c 'sleep 52; echo counter 0 >/sys/kernel/debug/board_meter; sleep 50'
		near "$(figure meter/big-rail power)" 0.24 0.5%
		echo counter 1000000000 >/sys/kernel/debug/board_meter
		measure --meter big-rail -- sh -c 'sleep 5; echo counter 0 >/sys/kernel/debug/board_meter; sleep 5'
		near "$(figure meter/big-rail power)" 0.24 0.5%
	EOF
}

@test "a meter of power is sampled when it is named, steadily and at both ends" {
	with_words <<-'EOF'
		reload
		fan=/sys/module/board_meter/parameters/fan_uw
		measure --meter fan -- sh -c "sleep 5; echo 6000000 >$fan; sleep 5; echo 2000000 >$fan; sleep 10"
		near "$(figure meter/fan power)" 3 2%
		grep 'meter/fan .* sampled each 100 ms' /tmp/report
		measure --meter fan -- true
		near "$(figure meter/fan power)" 2 1%
		socstat --meter nothing 2>&1 | grep 'no meter is called nothing; this board has big-rail fan'
	EOF
}

@test "iio, power supplies and current sensors are read in their own units" {
	with_words <<-'EOF'
		reload
		classes='/sys/bus /sys/class/power_supply /sys/class/hwmon'
		trap "umount $classes" EXIT
		for class in $classes; do mount -t tmpfs none $class; done
		device() { mkdir -p $1; folder=$1; shift; for file; do echo "${file#*=}" >"$folder/${file%%=*}"; done; }
		device /sys/bus/iio/devices/iio:device0 name=ina226 in_power2_raw=90 in_power2_offset=10 in_power_scale=2.5
		device /sys/class/hwmon/hwmon0 name=ina3221 in1_input=5000 curr1_input=300 in1_label='VDD CPU'
		device /sys/class/power_supply/BAT0 type=Battery status=Discharging voltage_now=4000000 current_now=-500000
		device /sys/class/power_supply/BAT1 type=Battery status=Charging power_now=9000000
		measure --meter ina226 --meter 'VDD CPU' --meter BAT0 --meter BAT1 -- sleep 1
		near "$(figure meter/ina226 power)" 0.25 1%
		near "$(figure meter/VDD%20CPU power)" 1.5 1%
		near "$(figure meter/BAT0 power)" 2 1%
		expect "$(figure meter/BAT1 power)" ''
	EOF
}

@test "the script in the docs and calibrate recover the meter's law, and restore the settings" {
	needs sweep
	with_words <<-'EOF'
		reload activity=0
		echo 1008000 >$policy/scaling_min_freq; echo 2016000 >$policy/scaling_max_freq; usleep 50000
		# The script invites another load, and the shell's loop is slow to emulate.
		sed "s/sh -c 'while.*done'/duty-cycle 40 60000/" /sweep.sh >/tmp/sweep.sh
		# The meter is read after the module, so 8 ms of busy time may count for only one of them.
		# In a run much shorter than the script's 10 s, that is 2% of the base.
		sh /tmp/sweep.sh policy1 big-rail >/tmp/runs.csv
		usleep 50000
		expect "$(cat $policy/scaling_min_freq $policy/scaling_max_freq /sys/module/socstat/parameters/activity | xargs)" '1008000 2016000 N'
		socstat calibrate --clock cpufreq/policy1 --table /tmp/runs.csv --output /tmp/model 2>/tmp/errors
		cat /tmp/model /tmp/errors
		expect "$(grep -c ^cpufreq /tmp/model) $(wc -c </tmp/errors)" '5 0'
		grep ^cpufreq /tmp/model >/tmp/rows
		while read -r _ hz base busy; do
			near $base "$(awk "BEGIN { print 0.1 * $hz / 1e9 }")" 2%
			near $busy "$(awk "BEGIN { print 0.3 * ($hz / 1e9) * ($hz / 1e9) }")" 2%
		done </tmp/rows
	EOF
}
