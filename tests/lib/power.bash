# SPDX-License-Identifier: GPL-2.0-only
# A board with devices that use runtime PM, and with idle states.

# shellcheck source=tests/lib/clocks.bash
. "$(dirname "${BASH_SOURCE[0]}")/clocks.bash"

power_board_start() {
	board_start --icount=2 --dts "$TOP/tests/board/dts/causes.dts" "$@"
	guest 'modprobe -a board_clocks cpufreq-dt board_thermal governor_simpleondemand
		[ -e /sys/devices/system/cpu/cpu0/cpuidle ] || modprobe board_cpuidle
		echo schedutil | tee /sys/devices/system/cpu/cpufreq/policy*/scaling_governor >/dev/null'
}

# As on_board, with the words of /etc/power.sh, fresh devices and a fresh socstat.
on_power_board() {
	on_board <<-EOF
		. /etc/power.sh
		without socstat board_power
		modprobe board_power
		reload cpu_events=none
		$(cat)
	EOF
}
