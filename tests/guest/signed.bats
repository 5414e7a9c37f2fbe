#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# A kernel that loads only signed modules.

load ../lib/clocks
export BACKEND=bpf

teardown() { board_stop; }

@test "with module.sig_enforce=1, socstat.ko is refused and cpufreq residency is still served" {
	needs bpf
	needs device-tree
	board_start --icount --cpus 1 --append module.sig_enforce=1 --dts "$TOP/tests/board/dts/stock-clock.dts"
	on_board <<-'EOF'
		modprobe socstat 2>&1 | grep -i 'key was rejected\|key not available'
		modprobe -a cpufreq-dt cpufreq_powersave
		policy=/sys/devices/system/cpu/cpufreq/policy0
		echo performance >$policy/scaling_governor
		serve
		sleep 2
		echo powersave >$policy/scaling_governor
		sleep 3
		wget -qO /tmp/metrics 127.0.0.1:9998/metrics
		seconds_at() { grep -F "_residency_seconds_total{source=\"cpufreq\",clock=\"policy0\",rate=\"$1\"}" /tmp/metrics | cut -d' ' -f2; }
		near "$(seconds_at 1416000000)" 2 5%
		near "$(seconds_at 408000000)" 3 5%
	EOF
}
