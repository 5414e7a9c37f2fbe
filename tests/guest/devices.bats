#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Devices and power domains, against the kernel's own totals; and who held each device.

load ../lib/power

setup_file() { power_board_start --dts "$TOP/tests/board/dts/mali.dts"; }
teardown_file() { board_stop; }
all_need arm64

@test "a device's times agree with the kernel's, and its holder has all of the active time" {
	on_power_board <<-'EOF'
		before=$(times_of /sys/bus/board-power/devices/isp)
		for _ in 1 2 3; do
			holder camerad 1 open /dev/board-isp
			sleep 1
		done
		times_agree "$before" "$(times_of /sys/bus/board-power/devices/isp)"
		near "$(line_of devices/active_ns isp)" 3e9 1%
		expect "$(line_of devices/held_ns isp camerad)" "$(line_of devices/active_ns isp)"
	EOF
}

@test "so do those of the real panfrost, which a program's jobs hold" {
	on_power_board <<-'EOF'
		modprobe -a board_mali panfrost board_mali_jobs
		sleep 1
		before=$(times_of /sys/bus/platform/devices/70000000.gpu)
		mali-jobs game $(yes 'fragment=200 wait sleep=300' | head -n 10)
		times_agree "$before" "$(times_of /sys/bus/platform/devices/70000000.gpu)"
		holders 70000000.gpu | grep -w 'panfrost/module'
		without board_mali_jobs panfrost board_mali
	EOF
}

@test "a domain's time is genpd's, and its members and their shares are listed" {
	needs late-domains
	on_power_board <<-'EOF'
		socstat stat --save /tmp/run --output /tmp/table -- sh -c 'holder camerad 3 open /dev/board-isp; sleep 1'
		socstat metrics --source /tmp/run >/tmp/metrics
		read -r on_ms _ </sys/kernel/debug/pm_genpd/camera/active_time
		near "$on_ms" 3000 1%
		near "$(awk '/^socstat_domain_on_seconds_total.domain="camera"/ { print 1000 * $2 }' /tmp/metrics)" "$on_ms" 1%
		grep -Fx 'socstat_domain_member_info{domain="camera",device="isp"} 1' /tmp/metrics
		grep -E '7[345]..%  camera, kept on by isp 7[345]..%' /tmp/table
		grep -E '%  media, for the domain camera' /tmp/table
		su user -c 'socstat doctor' | grep 'domains  *absent: only root can read'
	EOF
}

@test "the holder is the program, the module, the child, the consumer or power/control" {
	on_power_board <<-'EOF'
		power 'get sensor' 'get-in-work codec'
		echo on >/sys/bus/board-power/devices/dsp/power/control
		holder camerad 1 open /dev/board-isp
		expect "$(holders isp)" camerad/program
		expect "$(holders sensor) $(holders bridge)" 'sh/program sensor/child'
		expect "$(holders codec) $(holders iommu)" 'board_power/module codec/consumer'
		expect "$(holders dsp)" control/control
	EOF
}

@test "a program is not blamed for the parent or the supplier of what it holds" {
	on_power_board <<-'EOF'
		power 'get codec' 'get bridge' 'get sensor' 'put bridge'
		sleep 1
		expect "$(holders iommu) $(holders bridge)" 'codec/consumer sensor/child'
	EOF
}

@test "with no read in between, each holder gets its own time" {
	on_power_board <<-'EOF'
		holder first 1 open /dev/board-isp
		holder second 2 open /dev/board-isp
		echo on >/sys/bus/board-power/devices/isp/power/control
		sleep 3
		holder third 4 open /dev/board-isp &
		sleep 1
		echo auto >/sys/bus/board-power/devices/isp/power/control
		wait
		near "$(line_of devices/held_ns isp first)" 1e9 2%
		near "$(line_of devices/held_ns isp second)" 2e9 2%
		near "$(line_of devices/held_ns isp control)" 4e9 2%
		near "$(line_of devices/held_ns isp third)" 3e9 2%
	EOF
}

@test "what was held before the load is seen, with what can be known of why" {
	on_power_board <<-'EOF'
		power 'leak dsp' 'get sensor' 'get codec' 'add hub' 'add-plain port hub'
		echo on >/sys/bus/board-power/devices/isp/power/control
		sleep 5
		reload
		sleep 1
		expect "$(holders dsp) $(holders isp) $(holders hub)" 'unknown/unknown control/control port/child'
		expect "$(holders bridge) $(holders iommu)" 'sensor/child codec/consumer'
		[ "$(device_column dsp 5)" -lt 2000000000 ]
	EOF
}

@test "a reference that sends no event is not charged to the last holder" {
	on_power_board <<-'EOF'
		holder camerad 1 open /dev/board-isp
		sleep 0.1
		cat /dev/socstat >/dev/null
		power 'leak isp'
		sleep 2
		near "$(line_of devices/held_ns isp camerad)" 1e9 2%
		near "$(line_of devices/held_ns isp unknown)" 2e9 2%
	EOF
}

@test "a device that goes is dropped, one that comes back starts again, and namesakes differ" {
	on_power_board <<-'EOF'
		power 'add passing' 'get passing' 'add-namesake isp'
		sleep 2
		near "$(device_column passing 5)" 2e9 2%
		power 'remove passing' 'add passing' 'get passing'
		sleep 1
		near "$(device_column passing 5)" 1e9 4%
		power 'remove passing'
		expect "$(grep '^device \(isp\|passing\)' /dev/socstat | cut -d' ' -f2 | sort | xargs)" 'isp isp@2'
	EOF
}

@test "a device has eight holders and other, and a row that was read makes way" {
	on_power_board <<-'EOF'
		for name in a b c d e f g h i control; do
			holder $name 2 open /dev/board-isp
		done
		expect "$(holders isp | sed 's|/program||g')" 'a b c d e f g h other/other'
		near "$(line_of devices/held_ns isp other)" 4e9 2%
		holder late 1 open /dev/board-isp
		expect "$(holders isp | sed 's|/program||g')" 'b c d e f g h late other/other'
	EOF
}

@test "devices past max_devices are counted as dropped, and check then passes no glob" {
	on_power_board <<-'EOF'
		reload max_devices=3
		sleep 1
		expect "$(grep -c '^device ' /dev/socstat)" 3
		grep '^devices working .*overflow' $socstat/status
		! socstat check 'device/* active <= 100%' >/tmp/said || false
		grep 'raise max_devices' /tmp/said
	EOF
}

@test "200 devices that sleep add no series, and no read wakes one" {
	on_power_board <<-'EOF'
		before=$(socstat metrics | grep -c '^socstat_device')
		seq 200 | sed 's/.*/add-namesake idle&/' | dd of=/sys/kernel/debug/board_power bs=1M iflag=fullblock status=none
		expect "$(grep -c '^device idle' /dev/socstat)" 200
		socstat why >/dev/null
		expect "$(socstat metrics | grep -c '^socstat_device')" "$before"
		expect "$(cat /sys/devices/platform/dsp/idle*/power/runtime_active_time | sort -u)" 0
	EOF
}

@test "while devices is 0 the totals stand still, and the holder afterwards is unknown" {
	on_power_board <<-'EOF'
		power 'get dsp'
		sleep 1
		echo 0 >/sys/module/socstat/parameters/devices
		stopped=$(device_column dsp 5)
		sleep 2
		expect "$(device_column dsp 5)" "$stopped"
		socstat why | grep parameters/devices
		echo 1 >/sys/module/socstat/parameters/devices
		sleep 1
		near $(($(device_column dsp 5) - stopped)) 1e9 5%
		expect "$(holders dsp)" 'sh/program unknown/unknown'
	EOF
}

# The board has no display or network port with runtime PM, so their classes are made up.
@test "a link that is up and a display that is lit are no finding, until they go off" {
	on_power_board <<-'EOF'
		# behind DEVICE CLASS NAME
		behind() {
			mkdir -p "/tmp/platform/$1/$2/$3"
			mount -t tmpfs none "/sys/class/$2"
			ln -s "/tmp/platform/$1/$2/$3" "/sys/class/$2/$3"
		}
		blamed() { socstat why --format json | sed -n 's|.*"subject":"device/\([^"]*\)".*|\1|p' | sort | xargs; }
		modprobe drm
		behind sensor net eth0
		behind dsp drm card0-HDMI-A-1
		trap 'umount /sys/class/net /sys/class/drm' EXIT
		power 'add fe0a0000.hdmi' 'add fe0b0000.dcmi' 'get fe0a0000.hdmi' 'get fe0b0000.dcmi' 'get sensor' 'get dsp'
		sleep 12

		echo up >/sys/class/net/eth0/operstate
		echo enabled >/sys/class/drm/card0-HDMI-A-1/enabled
		echo On >/sys/class/drm/card0-HDMI-A-1/dpms
		expect "$(blamed)" fe0b0000.dcmi
		echo down >/sys/class/net/eth0/operstate
		echo Off >/sys/class/drm/card0-HDMI-A-1/dpms
		expect "$(blamed)" 'dsp fe0a0000.hdmi fe0b0000.dcmi sensor'
	EOF
}

@test "another user sees the times, and no program or cgroup" {
	on_power_board <<-'EOF'
		mkdir -p $cgroups/secret.service
		in_cgroup /secret.service holder secret 1 poll 50
		holder secret 1 open /dev/cpu_dma_latency 0x00014
		holder secret 1 open /dev/board-isp
		expect "$(grep -c '^\(device_holder\|cpu_wake\|cpu_latency\) .*secret' /dev/socstat)" 3
		su user -c 'cat /dev/socstat; cat /sys/kernel/socstat/devices/* /sys/kernel/socstat/wakeups/*; socstat metrics' \
			>/tmp/seen 2>/dev/null
		grep -q '^device isp ' /tmp/seen
		grep -q '^isp [0-9]' /tmp/seen
		expect "$(grep -c secret /tmp/seen)" 0
	EOF
}
