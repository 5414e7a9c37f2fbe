# SPDX-License-Identifier: GPL-2.0-only
# For bats: board_start, guest and board_stop, as docs/contributing.md describes.

# shellcheck source=tests/board/lib/guest.sh
. "$(dirname "${BASH_SOURCE[0]}")/../board/lib/guest.sh"
# shellcheck source=tests/lib/json.bash
. "$(dirname "${BASH_SOURCE[0]}")/json.bash"

# A write to freed memory then fails each time, and not by luck alone.
export BOARD_POISON=1

# Succeeds, and says why, if the board of this run lacks the feature.
board_lacks() {
	case $1:${BOARD_KERNEL-} in
	device-tree:amd64) echo 'x86-64 has no device tree' ;;
	gpu:amd64) echo 'the GPU needs a device tree, which x86-64 lacks' ;;
	pmu:amd64) echo 'QEMU emulates no PMU on x86-64' ;;
	arm64:armhf | arm64:amd64) echo 'this needs cores that only arm64 has' ;;
	fast-switch:armhf) echo "32-bit Arm's own cpufreq notifier forbids fast switching" ;;
	fast-switch:amd64) echo "the notifier of an inconstant TSC forbids fast switching" ;;
	sysfs-rate:amd64) echo "on x86, BPF can't read a policy's rate from sysfs" ;;
	wake-alarm:amd64) echo "QEMU's x86-64 clock can't end a suspend" ;;
	changing-energy-model:5.10 | changing-energy-model:6.1) echo 'A power table can change only from Linux 6.9 on' ;;
	gpu-energy-model:5.10) echo "Linux 5.10's panfrost has no energy model" ;;
	sweep:5.10 | sweep:6.1 | sweep:backports) echo 'the sweep takes a minute, and runs on the default kernel' ;;
	pressure:5.10) echo 'Linux 5.10 has no event for hardware throttling' ;;
	late-domains:5.10) echo "Linux 5.10's debugfs lacks the power domains that modules add" ;;
	idle-states:5.10) echo "Debian's 5.10 has no PSCI idle driver" ;;
	idle-states:armhf) echo "Debian's armhf kernel has no PSCI idle driver" ;;
	whole-stacks:armhf) echo "32-bit Arm's tail calls hide freq_qos_update_request() from a stack" ;;
	data-symbols:armhf) echo "Debian's armhf kernel has no symbols for a module's data" ;;
	engines:5.10 | engines:6.1) echo "the stand-ins need the scheduler's interface of Linux 6.8" ;;
	devfreq-governors:5.10 | devfreq-governors:armhf | devfreq-governors:amd64) echo "this kernel has only one of devfreq's governors" ;;
	hwmon-source:5.10 | hwmon-source:6.1 | hwmon-source:backports) echo "only the default kernel's source is at hand" ;;
	panthor:5.10 | panthor:6.1) echo 'panthor came with Linux 6.10' ;;
	fdinfo:5.10 | fdinfo:6.1) echo "panfrost's fdinfo came with Linux 6.7" ;;
	bpf:debug | bpf:cfi) echo 'this kernel has no BPF' ;;
	bpf:armhf) echo "Debian's armhf kernel has no BTF" ;;
	*) return 1 ;;
	esac
}

# needs FEATURE: skip this test without it.
needs() {
	local reason

	! reason=$(board_lacks "$1") || skip "$reason"
}

# all_need FEATURE, below a file's setup and teardown, since bats can't skip in setup_file.
# shellcheck disable=SC2317 # bats calls them
all_need() {
	board_lacks "$1" >/dev/null || return 0
	board_missing=$1
	setup_file() { :; }
	teardown_file() { :; }
	setup() { needs "$board_missing"; }
	teardown() { :; }
}
