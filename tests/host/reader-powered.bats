#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Devices, domains, wake-ups and governors, from made-up snapshots of 100 seconds. The thresholds
# are those of docs/reference.md.

load ../lib/reader
load ../lib/made-up

setup() {
	cd "$BATS_TEST_TMPDIR" || return
}

# load_of SECONDS: the CPUs ran tasks for that long.
load_of() {
	printf '%s\n' 'status devices working -' 'wakeups_observed_ns 100s' 'cgroups_observed_ns 100s' 'cgroup / 1' \
		"cgroup_cpu / policy0 ${1}s 0 0 -"
}
IDLE=$(load_of 2)

# held DEVICE OWNER SORT [SUBSYSTEM [USERS]]: for all of the time.
held() {
	printf '%s\n' "device $1 1 ${4:-platform} 100s 0 1 ${5:-1} $([[ $3 == control ]] && echo 1 || echo 0)" \
		"device_holder $1 $2 1 $3 100s"
}

@test "a device that is held for 90% of the time is a finding, if the board is mostly idle" {
	threshold 'device/isp device_awake camerad' 90 89.9 "$IDLE" 'device isp 1 platform VALUEs 10s 1 1 0' \
		'device_holder isp camerad 1 program VALUEs'
	threshold 'device/isp device_awake camerad' 39.9 40 "$(load_of VALUE)" "$(held isp camerad program)"
	diff /dev/null <(findings "$(held isp camerad program)")
}

@test "a chain of clk, domains, parent, supplier and device is one finding" {
	board "$IDLE" "$(held isp camerad program)" "$(held bus isp child)" "$(held iommu isp consumer)" \
		"$(held root bus child)" 'domain camera_3 0 100s 0' 'domain_member camera_3 iommu' \
		'domain media 0 100s 0' 'domain_subdomain media camera' 'domain audio 0 100s 0' \
		'clks_heard_since_ns 0' 'clk aclk_isp 1000 1 - 0 0 0' 'clk_user aclk_isp platform isp 1' >board.snapshot
	socstat why --source board.snapshot >said
	says said '1. The device isp stayed powered for 100.0% of the time on a mostly idle board, because camerad held it.' \
		'That kept on the power domains camera_3 and media; the devices bus, iommu and root; the clk aclk_isp.'
	run -1 grep '^ 2\.' said
	socstat show --source board.snapshot >said
	says said '100.0% audio, which no device explains' '100.0% camera_3, kept on by iommu 100.0%' \
		'100.0% media, for the domain camera_3' '100.0% isp, held by camerad 100.0%'
	fits_a_terminal said
}

@test "devices that claim to hold each other end no command in a loop" {
	diff <(echo 'device/c device_awake x') <(findings "$IDLE" "$(held a b child)" 'device_holder a c 1 child 100s' \
		"$(held b a child)" "$(held c x program)")
}

@test "what is meant to stay active is no finding, and neither is what it holds" {
	diff /dev/null <(findings "$IDLE" "$(held 0000:01:00.0 control control pci)" "$(held 1-1 control control usb)" \
		"$(held usb1 1-1 child usb)" "$(held fe000000.usb usb1 child)" "$(held 9010000.rtc unknown unknown amba)" \
		"$(held ff720000.gpio irq_chip_pm_get function)" "$(held genpd:0:cpu1 unknown unknown genpd)" \
		"$(held 0000:00:00.0 unknown unknown pci 0)" "$(held 10023c80.power-domain unknown unknown)" \
		"$(held vop weston program)" 'device_use vop display' "$(held iommu vop consumer)")
	diff <(echo 'device/fe000000.usb device_awake control') <(findings "$IDLE" "$(held fe000000.usb control control)")
	diff <(echo 'device/1-1 device_awake zoom') <(findings "$IDLE" "$(held 1-1 zoom program usb)")
	diff <(echo 'device/spi device_awake unknown') <(findings "$IDLE" "$(held spi unknown unknown amba 2)")
}

@test "diff shows a device that is meant to stay active, if it is new" {
	board "$IDLE" >a
	board "$IDLE" "$(held 1-1 control control usb)" >b
	socstat diff --format json a b | json_holds '.changes[:2] | map(.figure) == ["active", "held by control"]'
}

@test "a GPU that is at work is no finding" {
	threshold 'device/gpu device_awake weston' 0.9 1 "$IDLE" "$(held gpu weston program)" \
		'gpu mali0 Mali-G52 2 2 16 - gpu' 'gpu_busy mali0 jobs 100s VALUEs'
}

@test "nor is an Adreno, whose engine has the display's name" {
	threshold 'device/3d00000.gpu device_awake weston' 0.9 1 "$IDLE" "$(held 3d00000.gpu weston program)" \
		'engine ae01000.display-controller msm_dpu queued VALUEs 0 0'
}

@test "40 wake-ups a second are a finding, or 200 from an interrupt, but never the tick's" {
	threshold 'cpu-wake/poll frequent_wakeups poll' 4000 3999 "$IDLE" 'cpu_wake poll 1 work VALUE'
	threshold 'cpu-wake/eth0 frequent_wakeups eth0' 20000 19999 "$IDLE" 'cpu_wake eth0 1 interrupt VALUE'
	diff /dev/null <(findings "$IDLE" 'cpu_wake tick_nohz_handler 1 tick 90000' 'cpu_wake IPI 1 interrupt 90000')
	diff /dev/null <(findings "$(load_of 50)" 'cpu_wake poll 1 work 90000')
}

@test "a latency request is blamed only if it is below the state's own, and a storm hides only the symptom" {
	local shallow=('cpu 0 a55 1' 'cpu_idle 0 WFI 0 0 0 98s 9' 'cpu_idle 0 off 0 1 0 0 0' 'cpu_idle_latency 0 off 300' "$IDLE")

	diff <(echo 'cpu/a55 no_deep_idle audiod') <(findings "${shallow[@]}" 'cpu_latency audiod 1 299 100s')
	diff <(echo 'cpu/a55 no_deep_idle') <(findings "${shallow[@]}" 'cpu_latency audiod 1 300 100s')
	diff <(echo 'cpu-wake/eth0 frequent_wakeups eth0') <(findings "${shallow[@]}" 'cpu_wake eth0 1 interrupt 500000')
	diff <(printf '%s\n' 'cpu-wake/eth0 frequent_wakeups eth0' 'cpu/a55 no_deep_idle audiod') \
		<(findings "${shallow[@]}" 'cpu_wake eth0 1 interrupt 500000' 'cpu_latency audiod 1 0 100s')
}

@test "an idle cluster at its top rate is blamed on a governor that ignores the load" {
	at_top() {
		printf '%s\n' 'clock cpufreq policy0 hz 2000000000 0 100s 0 0' 'clock_info cpufreq policy0 cpus 0-3' \
			'clock_info cpufreq policy0 top_rate 2000000000' 'residency cpufreq policy0 1000000000 0' \
			'residency cpufreq policy0 2000000000 100s' "clock_activity cpufreq policy0 1 100s ${2}s ${2}s" \
			"governor cpufreq policy0 $1 100s"
	}
	threshold 'cpufreq/policy0 governor performance' 29.9 30 "$(at_top performance VALUE)"
	diff /dev/null <(findings "$(at_top schedutil 1)")
}

@test "check judges each new figure" {
	NEWER_RECORDS=$POWERED_RECORDS newer_board >board.snapshot
	socstat check --source board.snapshot 'device/isp active == 50%' 'device/isp held by camerad == 40%' \
		'device/isp held by control == 0%' 'domain/camera on < 58%' 'cpu-wake/eth0 wake-ups == 5/s' \
		'cpu-latency/audiod held == 10%' 'resume/rtc0 resumes == 1' 'cpufreq/policy0 governed by performance == 10%'
	run -1 socstat check --source board.snapshot 'cpu-wake/* wake-ups < 6/s'
	[[ $output == *'cpu-wake//system.slice/web%20app.service'* ]]
}

@test "a few wake-ups more are no row of diff, and a poller comes before the ticks that it brings" {
	board "$IDLE" 'cpu_wake tick 1 tick 900' 'cpu_wake gc 1 work 30' >a
	board "$IDLE" 'cpu_wake tick 1 tick 1300' 'cpu_wake gc 1 work 90' 'cpu_wake rare 1 timer 50' >b
	socstat diff --format json a b | json_holds '.changes == []'
	board "$IDLE" 'cpu_wake tick 1 tick 30000' 'cpu_wake poll 1 timer 10000' >b
	socstat diff --format json a b | json_holds '.changes | map(.subject) == ["cpu-wake/poll", "cpu-wake/tick"]'
}

@test "top lists them" {
	NEWER_RECORDS=$POWERED_RECORDS newer_board >board.snapshot
	LINES=50 socstat top --source board.snapshot 1 1 >screen
	says screen '50.0% isp, held by camerad 40.0%, unknown 10.0%' '57.1% camera, kept on by isp 50.0%' \
		'5 /s eth0 (interrupt)' '10.0% audiod, at 20 us' '1 rtc0'
}
