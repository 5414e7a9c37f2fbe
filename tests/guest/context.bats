#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# What the reader adds from sysfs, and what why makes of a real board.

load ../lib/clocks

setup_file() {
	board_start --icount --dts "$TOP/tests/board/dts/causes.dts"
	guest 'modprobe -a board_clocks board_script cpufreq-dt board_devfreq board_thermal board_wakeup'
}
teardown_file() { board_stop; }
all_need device-tree

with_causes() {
	on_board <<-EOF
		. /etc/causes.sh
		reload
		value() { awk -v series="socstat_\$1" '\$1 == series { print \$2 }' /tmp/metrics; }
		scrape() { socstat metrics "\$@" >/tmp/metrics; }
		$(cat)
	EOF
}

@test "temperatures, trips and the clocks that each zone cools are those of the device tree" {
	with_causes <<-'EOF'
		tell thermal temperature 0 -12500
		scrape
		cool 0
		near "$(value 'thermal_temperature_celsius{zone="little-thermal"}')" -12.5 0
		expect "$(value 'thermal_trip_celsius{zone="big-thermal",trip="0",type="passive"}')" 85
		expect "$(socstat snapshot | sed -n 's/^zone_cools //p' | xargs)" "$(echo \
			big-thermal cpufreq policy1 85000 little-thermal cpufreq policy0 85000 \
			memory-thermal devfreq board-memory 85000)"
	EOF
}

@test "a zone's peaks come from the core's own readings, on a CPU that was offline too" {
	with_causes <<-'EOF'
		peak() { socstat show --source /tmp/after --since /tmp/before --format tsv | awk -F '\t' '/^thermal.memory.*peak/ { print $4 }'; }
		echo 0 >/sys/devices/system/cpu/cpu1/online || true
		echo 1 >/sys/devices/system/cpu/cpu1/online || true
		taskset -p 2 $$ >/dev/null
		sleep 1
		tell thermal temperature 2 84000
		cool 2
		sleep 100
		socstat snapshot >/tmp/before
		for degrees in 60 78 $(seq 77 -1 40); do tell thermal temperature 2 ${degrees}000; sleep 0.1; done
		socstat snapshot >/tmp/after
		expect "$(peak) $(cut -d ' ' -f 2 $socstat/thermal_peaks | sort -n | tail -n 1)" '78 84000'
	EOF
}

@test "the work during a cap is counted for its owner" {
	with_causes <<-'EOF'
		taskset 2 duty-cycle 100 100
		heat 1
		taskset 2 duty-cycle 100 200
		sleep 2
		cool 1
		taskset 2 duty-cycle 100 100
		near "$(attribute cpufreq/policy1 capped_active_ns | sed -n 's/^thermal //p')" 2e8 2e7
		expect "$(attribute cpufreq/policy1 capped_observed_ns)" "$(attribute cpufreq/policy1 capped_by_ns)"
	EOF
}

@test "a snapshot has the board's time zone and system" {
	with_causes <<-'EOF'
		printf '%s\n' 'VERSION_ID="1 2"' 'ID=poky' "BUILD_ID='7'" >/etc/os-release
		TZ=JST-9 socstat snapshot >/tmp/saved
		grep -x 'time_zone JST 32400' /tmp/saved
		socstat metrics --source /tmp/saved | grep -xF 'socstat_os_info{id="poky",version_id="1 2",build_id="7"} 1'
	EOF
}

@test "a stuck sensor and a broken one leave the scrape whole, and the program free to exit" {
	with_causes <<-'EOF'
		tell thermal delay 1 60000
		tell thermal error 0 5
		start=$(now_ns)
		socstat metrics | cat >/tmp/metrics
		serve
		for _ in 1 2 3; do wget -qO /tmp/served 127.0.0.1:9998/metrics; done
		# One wait for the command, and one for the server's first scrape.
		near $(($(now_ns) - start)) 1.2e9 0.25e9
		tell thermal delay 1 0
		tell thermal error 0 0
		for file in metrics served; do
			expect "$(grep ^socstat_thermal_temp /tmp/$file)" \
				'socstat_thermal_temperature_celsius{zone="memory-thermal"} 40'
			grep -qx 'socstat_up 1' /tmp/$file
		done
		sleep 130
		expect $(wget -qO- 127.0.0.1:9998/metrics | grep -c ^socstat_thermal_temp) 3
	EOF
}

@test "idle time and entries are the kernel's, and why sees a deep state that is disabled" {
	needs idle-states
	with_causes <<-'EOF'
		state=/sys/devices/system/cpu/cpu1/cpuidle/state1
		labels="{cpu=\"1\",core_type=\"$(cat $socstat/cpu/cpu1/core_type)\",state=\"cpu-sleep\"}"
		sleep 20
		socstat why 5 | grep -q 'hardly reached' && exit 1
		echo 1 | tee /sys/devices/system/cpu/cpu?/cpuidle/state1/disable
		taskset 2 true
		scrape
		near "$(value cpu_idle_seconds_total$labels)" "$(cat $state/time)e-6" 1e-7
		expect "$(value cpu_idle_entries_total$labels)" "$(cat $state/usage)"
		socstat why --format json 5 | grep '"no_deep_idle".*cpu-sleep.*is disabled'
		echo 0 | tee /sys/devices/system/cpu/cpu?/cpuidle/state1/disable
	EOF
}

@test "a wake-up source's share is of the window, and sources of one name stay apart" {
	with_causes <<-'EOF'
		tell wakeup hold 0; sleep 30; tell wakeup release 0
		socstat stat --output /dev/null --save /tmp/run -- sh -c \
			'. /etc/causes.sh; tell wakeup hold 0; sleep 4; tell wakeup release 0; sleep 6'
		near "$(socstat show --source /tmp/run --format tsv |
			awk -F '\t' '$1 $2 == "wakeup/touch%20screenkeeps awake" { print $4 }')" 0.4 1%
		socstat why --source /tmp/run --format json | grep '"wakeup/touch%20screen","kind":"keeps_awake"'
		expect $(socstat metrics | grep -c '^socstat_wakeup_events_total{name="modem@wakeup') 2
	EOF
}

@test "a suspend that a wake-up event aborts is a finding of that run alone" {
	with_causes <<-'EOF'
		socstat why --format json -- sh -c '. /etc/causes.sh
			cat /sys/power/wakeup_count >/tmp/count && cat /tmp/count >/sys/power/wakeup_count
			tell wakeup hold 1; echo freeze >/sys/power/state; tell wakeup release 1' |
			grep '"suspend_failed","text":"The system failed to suspend 1 time\.'
		expect $(socstat why --format json 1 | grep -c suspend_failed) 0
	EOF
}

@test "why names the heat and its zone, live and from the snapshot and from the server's" {
	with_causes <<-'EOF'
		echo performance >/sys/devices/system/cpu/cpufreq/policy1/scaling_governor
		sleep 60; heat 1; sleep 40
		serve
		socstat why --format json >/tmp/live
		socstat snapshot >/tmp/saved
		wget -qO /tmp/served 127.0.0.1:9998/snapshot
		cool 1
		near "$(sed -n 's/^wall_clock_ns //p' /tmp/saved)" "$(date +%s)e9" 2e9
		for file in saved served; do socstat why --format json --source /tmp/$file >/tmp/$file.why; done
		for file in live saved.why served.why; do
			grep -E '"cpufreq/policy1","kind":"capped","owner":"thermal","text":"CPU 1 was capped for 40\..% of the time by thermal, at 2016 MHz\. big-thermal is at 86\.0 C; its trip is 85\.0 C\.' /tmp/$file
		done
	EOF
}

@test "nothing of this board is read for --source" {
	with_causes <<-'EOF'
		cat /dev/socstat >/tmp/bare
		expect $(socstat snapshot --source /tmp/bare | grep -c '^zone\|^wakeup \|^cpu_idle\|^wall\|^susp.nds') 0
	EOF
}
