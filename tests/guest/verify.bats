#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# doctor --verify, which a first user runs on real hardware.

load ../lib/power

setup_file() { power_board_start; }
teardown_file() { board_stop; }
all_need arm64

@test "on a board that works, each kind of total agrees with the kernel's" {
	on_power_board <<-'EOF'
		mkdir -p $cgroups/work
		sleep 1
		in_cgroup /work taskset 2 duty-cycle 4 12000 &
		holder camerad 5 open /dev/board-isp &
		socstat doctor --verify | tee /tmp/said
		wait
		for row in 'policy1.* mean' 'policy1.* load' 'cgroup/work.* CPU load' 'device/isp.* active' 'system.* wake-ups'; do
			grep -q "ok.*$row is" /tmp/said
		done
	EOF
}

@test "a total that disagrees fails" {
	on_power_board <<-'EOF'
		file=/sys/bus/board-power/devices/isp/power/runtime_active_time
		echo 5 >/tmp/stuck
		mount --bind /tmp/stuck $file
		holder camerad 11 open /dev/board-isp &
		status=0
		socstat doctor --verify --format json >/tmp/said || status=$?
		umount $file
		wait
		cat /tmp/said
		expect $status 1
		grep '"device/isp".*active is 100.0%; by runtime_active_time it is 0.0%' /tmp/said | grep -qi fail
		grep -q '"failures":1}' /tmp/said
	EOF
}
