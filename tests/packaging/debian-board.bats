#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# The cross-built Debian packages, under systemd on the virtual board. The module
# is the board's own build: debian.bats has DKMS.

load ../lib/debian-board

setup_file() {
	export BOARD_TIMEOUT=${BOARD_TIMEOUT:-900}
	tar -C "$TOP" -c --exclude=./build --exclude=./.git . | tar -C "$BATS_FILE_TMPDIR" -x
	DEBFULLNAME='R&D Builds' DEBEMAIL=builds@example.org \
		make -s -C "$BATS_FILE_TMPDIR" deb ARCHES='arm64 armhf'
}

teardown() { debian_board_stop; }

deb_for() { echo "$BATS_FILE_TMPDIR"/build/socstat_*_"$1".deb; }

# serves_a_late_module KERNEL ARCH: the module and the GPU's driver are both
# loaded after systemd has set up the service's sandbox.
serves_a_late_module() {
	debian_board_start "$1" "$(deb_for "$2")" --dts "$TOP/tests/board/dts/mali.dts" \
		--dts "$TOP/tests/board/dts/causes.dts" --append modprobe.blacklist=panfrost
	guest "$(
		cat <<-'EOF'
			serves() {
				for try in $(seq 120); do
					busybox wget -qO- http://127.0.0.1:9998/metrics | grep "$1" && return
					sleep 1
				done
				journalctl -u socstat
				return 1
			}
			set -x
			dpkg -i /root/debs/*.deb
			serves '^socstat_up 0$'
			echo ARGS=--gpu.sample >/etc/default/socstat
			systemctl restart socstat
			serves '^socstat_up 0$'
			pid=$(systemctl show -P MainPID socstat)
			[ "$(stat -c %U "/proc/$pid")" = socstat ]
			grep '^Seccomp:\s2$' "/proc/$pid/status"
			[ ! -e /dev/socstat ]
			[ ! -e /dev/dri ]

			mv /root/socstat.ko /lib/modules/*/
			depmod
			modprobe -a board_clocks cpufreq-dt governor_simpleondemand board_mali socstat
			modprobe panfrost
			echo 1 >/sys/module/panfrost/parameters/unstable_ioctls
			serves '^socstat_up 1$'
			serves '^socstat_counters_withheld 1$'
			[ "$(systemctl show -P MainPID socstat)" = "$pid" ]
			echo ACCESS= >>/etc/default/socstat
			systemctl restart socstat
			serves '^socstat_counters_withheld 0$'
			serves '^socstat_clock_residency_seconds_total{source="cpufreq"'
			serves '^socstat_gpu_sampled_seconds_total{.*} [0.]*[1-9]'

			# The sandbox hides nothing but debugfs, which is root's.
			objects() { busybox awk '$1 !~ /^(clk|status)/ { print $1 }' | sort -u; }
			modprobe -a board_thermal board_wakeup
			socstat snapshot | objects >/tmp/roots
			grep -x 'cpu_time\|zone\|wakeup' /tmp/roots | wc -l | grep -x 3
			busybox wget -qO- http://127.0.0.1:9998/snapshot | objects | diff /tmp/roots -
		EOF
	)"
}

@test "arm64: the service runs with no module, and serves one that is loaded later" {
	serves_a_late_module 6.12 arm64
}

@test "armhf: the service runs with no module, and serves one that is loaded later" {
	serves_a_late_module armhf armhf
}

@test "each package depends on shared libraries, and names whoever built it" {
	local arch depends

	for arch in arm64 armhf; do
		depends=$(dpkg-deb --field "$(deb_for $arch)" Depends)
		[[ $depends == *libbpf1*libc6*libevent-core* && $depends != *cross* ]]
		[[ $(dpkg-deb --field "$(deb_for $arch)" Maintainer) == 'R&D Builds <builds@example.org>' ]]
	done
}
