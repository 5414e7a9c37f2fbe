#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# A Raspberry Pi's firmware: the real driver, over a scripted mailbox.

load ../lib/clocks

# Debian doesn't build the kernel's own watcher of the voltage.
build_hwmon() {
	kernel_select 6.12
	kernel_prepare
	cached "$CACHE/linux-source" kernel_fetch_source
	cp "$CACHE/linux-source/drivers/hwmon/raspberrypi-hwmon.c" "$1"
	echo 'obj-m += raspberrypi-hwmon.o' >"$1/Kbuild"
	MAKEFLAGS='' "${KERNEL_MAKE[@]}" M="$1" modules
}

setup_file() {
	local added=()

	if ! board_lacks hwmon-source >/dev/null; then
		(build_hwmon "$BATS_FILE_TMPDIR")
		added=(--add "$BATS_FILE_TMPDIR/raspberrypi-hwmon.ko")
	fi
	board_start --icount=5 --dts "$TOP/tests/board/dts/firmware.dts" "${added[@]}"
}
teardown_file() { board_stop; }
all_need arm64

with_firmware() {
	on_board <<-EOF
		. /etc/power.sh
		knobs=/sys/module/board_firmware/parameters
		modprobe board_firmware
		until_true test -e /sys/devices/platform/board-firmware/raspberrypi-hwmon
		tell firmware conditions 0
		tell firmware ignore 0
		tell firmware refuse 0
		reload cpu_events=none
		$(cat)
	EOF
}

@test "socstat does not depend on the driver, and finds it when it binds later" {
	on_board <<-'EOF'
		expect "$(modinfo -F depends socstat)" ''
		reload
		expect "$(state_of firmware)" absent
		! cat $socstat/firmware/condition_ns || false
		modprobe board_firmware
		duty-cycle 10 3000
		expect "$(state_of firmware)" working
	EOF
}

@test "20 s of low voltage are read within a period, with the rate, and no sticky bit is cleared" {
	with_firmware <<-'EOF'
		duty-cycle 5 30000 &
		sleep 5
		tell firmware conditions 5
		sleep 20
		tell firmware conditions 0
		wait
		near "$(line_of firmware/condition_ns under_voltage)" 20e9 1.1e9
		expect "$(line_of firmware/condition_ns throttled)" "$(line_of firmware/condition_ns under_voltage)"
		expect "$(line_of firmware/condition_ns frequency_capped)" 0
		expect "$(cat $knobs/sticky_bits)" 5
		awk '$1 == "firmware_condition" && $2 == "under_voltage" { slow = $3 / 1e9 }
			$1 == "firmware_clock" { expected = slow * 600e6 + ($3 / 1e9 - slow) * 1400e6; cycles = $4 }
			END { exit !(cycles > 0.999 * expected && cycles < 1.001 * expected) }' /dev/socstat
		socstat why | grep "The supply's voltage was too low"
	EOF
}

@test "the kernel's own raspberrypi-hwmon still logs a dip" {
	needs hwmon-source
	with_firmware <<-'EOF'
		insmod /raspberrypi-hwmon.ko
		duty-cycle 5 20000 &
		for dip in 1 2 3; do
			sleep 5
			tell firmware conditions 5
			tell firmware conditions 0
		done
		wait
		rmmod raspberrypi_hwmon
		[ "$(dmesg | grep -c 'Undervoltage detected')" -ge 3 ]
	EOF
}

@test "it is sampled while any one CPU is busy, by timers that wake no idle one" {
	with_firmware <<-'EOF'
		for cpu in 1 2; do
			echo 0 >$knobs/asked
			taskset $cpu duty-cycle 100 6000
			near "$(cat $knobs/asked)" 6 1
		done
		cd /sys/kernel/tracing
		echo 1 >events/timer/timer_start/enable
		duty-cycle 5 3000
		echo 0 >events/timer/timer_start/enable
		expect "$(grep -F '[socstat]' trace | sed 's/.*flags=//' | sort -u)" 'D|P'
	EOF
}

@test "a tag that is ignored gives unknown, and one that is refused is not asked for ever" {
	with_firmware <<-'EOF'
		tell firmware ignore 0x30047
		reload
		duty-cycle 5 3000
		expect "$(grep -c '^firmware_clock' /dev/socstat) $(grep -c '^firmware_condition' /dev/socstat)" '0 4'
		tell firmware ignore 0x30046
		reload
		duty-cycle 5 3000
		expect "$(grep -c '^firmware_clock' /dev/socstat) $(grep -c '^firmware_condition' /dev/socstat)" '1 0'

		without socstat
		tell firmware ignore 0
		tell firmware refuse 0x30046
		echo 0 >$knobs/asked
		reload
		duty-cycle 5 8000
		expect "$(cat $knobs/asked) $(grep -c '^firmware_condition' /dev/socstat)" '3 0'
	EOF
}

@test "with firmware=0 nothing is asked, and a CPU can go and come meanwhile" {
	with_firmware <<-'EOF'
		echo 0 >/sys/devices/system/cpu/cpu1/online
		echo 0 >/sys/module/socstat/parameters/firmware
		echo 0 >$knobs/asked
		duty-cycle 5 4000
		expect "$(cat $knobs/asked)" 0
		echo 1 >/sys/module/socstat/parameters/firmware
		echo 1 >/sys/devices/system/cpu/cpu1/online
		taskset 2 duty-cycle 100 4000
		[ "$(cat $knobs/asked)" -ge 4 ]
	EOF
}
