#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Each waste of power is planted in turn on an idle board. why must name it first, and diff
# against a healthy run must have it in its first three rows.
# shellcheck disable=SC2016 # the guest expands the scripts

load ../lib/power

setup_file() {
	power_board_start
	on_power_board <<<'socstat stat --save /tmp/healthy --output /dev/null -- sleep 12'
}
teardown_file() { board_stop; }
all_need arm64

# run_with SCRIPT [UNDO]: why's JSON and then diff's, in $SAID, for 12 seconds after SCRIPT.
run_with() {
	SAID=$BATS_TEST_TMPDIR/said
	on_power_board <<-EOF >"$SAID"
		$1
		sleep 0.2
		socstat stat --save /tmp/run --output /dev/null -- sleep 12
		wait
		${2-}
		socstat why --source /tmp/run --format json
		socstat diff --format json /tmp/healthy /tmp/run
	EOF
	grep '' "$SAID"
}

# names KIND SUBJECT OWNER ROW: that is the only finding, and ROW is "SUBJECT FIGURE" in diff.
names() {
	json_holds -s --arg kind "$1" --arg subject "$2" --arg owner "$3" --arg row "$4" '
		(.[0].findings | map([.kind, .subject, .owner]) == [[$kind, $subject, $owner]]) and
		(.[1].changes[:3] | any("\(.subject) \(.figure)" == $row))' "$SAID"
}

@test "a healthy run has no finding, and diff blames nothing for it" {
	run_with :
	json_holds -s '.[0].findings == [] and (.[1].verdict | contains("cause") | not)' "$SAID"
}

@test "a device that a process holds" {
	run_with 'holder camerad 13 open /dev/board-isp &'
	names device_awake device/isp camerad 'device/isp held by camerad'
}

@test "one that a child holds, which is one finding for both" {
	run_with 'power "get-in-work sensor"'
	names device_awake device/sensor board_power 'device/sensor held by board_power'
	grep -q 'That kept on the device bridge' "$SAID"
}

@test "one that a child with no runtime PM holds" {
	run_with 'power "add-plain port bridge"'
	names device_awake device/bridge port 'device/bridge held by port'
}

@test "one that a link holds" {
	run_with 'power "get codec"'
	names device_awake device/codec sh 'device/codec held by sh'
	grep -q 'That kept on the device iommu' "$SAID"
}

@test "one whose power/control is on" {
	run_with 'echo on >/sys/bus/board-power/devices/dsp/power/control'
	names device_awake device/dsp control 'device/dsp held by control'
}

@test "one that leaked before the load" {
	run_with 'power "leak dsp"; reload cpu_events=none'
	names device_awake device/dsp unknown 'device/dsp active'
}

@test "a program that polls at 100 Hz" {
	run_with 'mkdir -p $cgroups/poller.service; in_cgroup /poller.service holder poller 13 poll 100 &'
	names frequent_wakeups cpu-wake//poller.service /poller.service 'cpu-wake//poller.service wake-ups'
}

@test "a driver that does" {
	run_with 'power "hrtimer 100"' 'power "hrtimer 0"'
	names frequent_wakeups cpu-wake/board_poll_timer board_poll_timer 'cpu-wake/board_poll_timer wake-ups'
}

@test "an interrupt storm" {
	run_with 'power "interrupt 2000"' 'power "interrupt 0"'
	names frequent_wakeups cpu-wake/board-storm board-storm 'cpu-wake/board-storm wake-ups'
}

@test "a latency request" {
	run_with 'holder audiod 13 open /dev/cpu_dma_latency 0x00014 &'
	names no_deep_idle cpu/cortex-a53 audiod 'cpu-latency/audiod held'
}

@test "the governor performance" {
	local file=/sys/devices/system/cpu/cpufreq/policy1/scaling_governor

	run_with "echo performance >$file" "echo schedutil >$file"
	names governor cpufreq/policy1 performance 'cpufreq/policy1 governed by performance'
}
