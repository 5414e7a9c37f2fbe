#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Each kind of fault is planted in turn in a recording of an idle board. why must name it first.
# shellcheck disable=SC2016 # the guest expands the scripts

load ../lib/clocks

setup_file() {
	# An instruction takes 64 ns, so that minutes pass quickly. On a slower CPU the recorder and a
	# poller together leave the board barely "mostly idle", and so does a newer kernel's tick.
	board_start --kernel 6.12 --icount=6 \
		--dts "$TOP/tests/board/dts/mali.dts" --dts "$TOP/tests/board/dts/causes.dts" \
		--dts "$TOP/tests/board/dts/firmware.dts"
	guest 'modprobe -a board_clocks board_script cpufreq-dt governor_simpleondemand board_thermal board_wakeup board_power
		modprobe -a board_firmware board_engine
		modprobe board_mali poll_us=200000
		modprobe -a panfrost board_mali_jobs cpufreq_userspace'
}
setup() { govern schedutil; }
teardown_file() { board_stop; }
all_need arm64

govern() { guest "echo $1 | tee /sys/devices/system/cpu/cpufreq/policy*/scaling_governor >/dev/null"; }

hold_lowest_rate() {
	govern userspace
	guest 'echo 1 | tee /sys/devices/system/cpu/cpufreq/policy*/scaling_setspeed >/dev/null'
}

# recorded SCRIPT: why's JSON, in $WHY, for a recording in which SCRIPT starts after a minute.
# The recorder gets $OPTIONS. QEMU's cycle counter ignores the clock, so it is off unless in $EVENTS.
recorded() {
	WHY=$BATS_TEST_TMPDIR/why
	on_board <<-EOF >"$WHY"
		. /etc/causes.sh
		. /etc/cgroups.sh
		cpufreq=/sys/devices/system/cpu/cpufreq
		mkdir -p \$cgroups/camera.service
		speed() { echo \$1 >\$cpufreq/policy1/scaling_setspeed; }
		# QEMU runs one CPU at a time, and a busy one starves the other unless timers end its turns.
		work() {
			echo 4000 >/sys/module/board_mali/parameters/poll_us
			in_cgroup /camera.service taskset 2 duty-cycle "\$@"
			echo 200000 >/sys/module/board_mali/parameters/poll_us
		}
		rm -rf /tmp/night
		reload cpu_events=${EVENTS-instructions}
		date -u -s '2026-03-01 03:00:00' >/dev/null
		socstat record --output /tmp/night ${OPTIONS-} 2>/dev/null &
		recorder=\$!
		sleep 65
		date +%s >/tmp/planted
		$1
		sleep 60
		kill \$recorder
		wait \$recorder
		socstat why --source /tmp/night --format json
	EOF
	grep '' "$WHY"
}

# planted SCRIPT KIND SUBJECT OWNER [TEXT]: it is the first finding, and starts within one interval.
planted() {
	recorded "$1"
	json_holds --arg kind "$2" --arg subject "$3" --arg owner "$4" --arg text "${5-}" \
		--argjson planted "$(guest 'cat /tmp/planted')" '
		.findings[0] | [.kind, .subject, .owner // "-"] == [$kind, $subject, $owner] and (.text | test($text)) and
			(.episodes[0].start | fromdate - $planted | fabs <= 10)' "$WHY"
}

@test "an idle board has no finding, and neither has one that is half loaded" {
	recorded :
	json_holds '.findings == []' "$WHY"
	recorded 'work 50 20000 & mali-jobs game $(yes "fragment=50 wait sleep=50" | head -n 200); wait $!'
	json_holds '.findings == []' "$WHY"
}

@test "two seconds of a thermal cap on a busy CPU" {
	planted 'work 100 4500 & sleep 0.3; tell thermal temperature 1 93000; sleep 2; cool 1; wait $!' \
		capped cpufreq/policy1 thermal 'for 2(.[0-9])? s: CPU 1 was capped to .* at 93 C, while camera.service kept it (9.|100)% busy'
}

@test "a user's cap" {
	planted 'echo 600000 >$cpufreq/policy1/scaling_max_freq; work 100 3000; echo 2400000 >$cpufreq/policy1/scaling_max_freq' \
		capped cpufreq/policy1 user 'to 600 MHz'
}

# With no load: under QEMU a busy CPU would hold up the driver's reports, which come every 10 ms.
@test "a CPU that the hardware throttles" {
	hold_lowest_rate
	planted 'speed 2016000; tell thermal throttle 1 600000; sleep 4; tell thermal throttle 1 2400000; speed 600000' \
		throttled cpufreq/policy1 - 'for 4(.[12])? s: CPU 1 was throttled by the hardware'
}

# The jobs are queued at once. Waiting for each would add 5 ms of this slow CPU's time to it.
@test "ten seconds of a saturated GPU" {
	planted 'mali-jobs game $(yes fragment=100 | head -n 100) wait' gpu_bound gpu/mali0 game 'for 10 s'
}

@test "three seconds past a trip, between two samples" {
	planted 'tell thermal temperature 2 91000; sleep 3; cool 2' hot thermal/memory-thermal - '91.0 C'
}

@test "a CPU with no idle time" {
	planted 'work 100 17000' cpu_bound cpufreq/policy1 /camera.service
}

# The counter says 1 GHz whatever is asked for, as it would under firmware that tells nobody.
@test "a CPU that is slower than requested" {
	hold_lowest_rate
	EVENTS=cycles planted 'speed 2016000; work 60 20000; speed 600000' \
		slower_than_requested cpufreq/policy1 - 'of the 2016 MHz that cpufreq set'
}

@test "a service that keeps a CPU at its top rate" {
	planted 'work 80 50000' kept_at_top cpufreq/policy1 /camera.service
}

@test "a GPU that waits for memory" {
	guest 'echo 1 >/sys/module/panfrost/parameters/unstable_ioctls'
	OPTIONS=--gpu.sample planted 'cd /sys/module/board_mali/parameters
		echo 40 >read_stalls; echo 70 >load; sleep 30; echo 0 >load; sleep 2; echo 0 >read_stalls' \
		memory_bound gpu/mali0 - 'its reads stalled in 40.0% of its active cycles'
}

@test "a suspend that a wake-up event aborts" {
	planted 'count=$(cat /sys/power/wakeup_count); echo $count >/sys/power/wakeup_count
		tell wakeup hold 1; ! echo freeze >/sys/power/state; tell wakeup release 1' \
		suspend_failed system - 'failed to suspend 1 time'
}

@test "a floor" {
	planted 'echo 2016000 >$cpufreq/policy1/scaling_min_freq; sleep 60; echo 600000 >$cpufreq/policy1/scaling_min_freq' \
		floored cpufreq/policy1 user
}

@test "a wake lock" {
	planted 'tell wakeup hold 0; sleep 60; tell wakeup release 0' keeps_awake wakeup/touch%20screen -
}

@test "a clock that is left on" {
	planted 'script "enable dial"; sleep 60; script "disable dial"' left_enabled clk/dial -
}

@test "deep idle that is disabled on one CPU" {
	needs idle-states
	planted 'state=/sys/devices/system/cpu/cpu1/cpuidle/state1; echo 1 >$state/disable; sleep 60; echo 0 >$state/disable' \
		no_deep_idle cpu/cortex-a53 - 'CPU 1 could not reach'
}

@test "a device that a program holds" {
	planted 'holder camerad 50 open /dev/board-isp' device_awake device/isp camerad \
		'for [45]0 s: The device isp stayed powered .* the power domains camera and media'
}

@test "a program that polls" {
	planted 'in_cgroup /camera.service holder poller 50 poll 100' \
		frequent_wakeups cpu-wake//camera.service /camera.service
}

@test "a latency request" {
	planted 'holder audiod 50 open /dev/cpu_dma_latency 0x00014' no_deep_idle cpu/cortex-a53 audiod 'to 20 us'
}

@test "the governor performance" {
	planted 'echo performance >$cpufreq/policy1/scaling_governor; sleep 50; echo schedutil >$cpufreq/policy1/scaling_governor' \
		governor cpufreq/policy1 performance
}

@test "ten seconds of a saturated NPU" {
	planted 'holder detector 11 open /sys/kernel/debug/board_engine "$(yes "run 0 0 400" | head -n 25)"' \
		engine_bound engine/rocket.0 detector 'for 10 s: The engine rocket.0 .rocket. had no time to spare'
}

@test "a weak power supply" {
	planted 'tell firmware conditions 5; sleep 20; tell firmware conditions 0' throttled system firmware \
		"The supply's voltage was too low"
	json_holds '.findings | map(.condition) == ["under_voltage"]' "$WHY"
}

@test "heat that only the firmware acts on" {
	planted 'tell firmware conditions 6; sleep 20; tell firmware conditions 0' throttled system firmware 'because of heat'
	json_holds '.findings | map(.condition) == ["throttled"]' "$WHY"
}
