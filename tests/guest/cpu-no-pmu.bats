#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Another kind of core, with no PMU, and a CPU that is still offline at load.

load ../lib/cpu

setup_file() {
	local cpu=cortex-a76,pmu=off core=cortex-a76

	case ${BOARD_KERNEL-} in
	armhf) cpu=cortex-a7,pmu=off core=cortex-a7 ;;
	amd64) cpu=qemu64 core=x86_64 ;;
	esac
	# The kernel hands an argument that it doesn't know to init, as a variable.
	board_start --icount --cpu $cpu --append "maxcpus=1 core=$core"
}
teardown_file() { board_stop; }

@test "with no PMU the module loads, says so, and shows no hardware counter" {
	on_board <<-'EOF'
		reload cpu_events=cycles,instructions
		expect "$(pmu_status)" \
			'absent 0 events; no PMU has cycles, instructions on CPU 0; see cpu/cpuN/status'
		expect "$(grep ^cpu /dev/socstat | xargs)" "cpu 0 $core 1 cpu 1 - 0"
		expect "$(socstat metrics | grep -c '^socstat_cpu_online')" 2
		expect "$(socstat metrics | grep -c '^[a-z]*_cpu_.*_total')" 0
	EOF
}

@test "the software events work, also on a CPU that comes online for the first time" {
	on_board <<-'EOF'
		reload cpu_events=all
		online 1 1
		await_counting 1 migrations
		cpu-probe hop 500
		near "$(count 1 migrations)" 520 20
		expect "$(ls $cpu/cpu1 | xargs) $(cat $cpu/cpu1/core_type)" \
			"alignment_faults core_type emulation_faults migrations status times_ns $core"
		expect "$(pmu_status)" "working 3 events on CPUs 0-1; no PMU has cycles, instructions \
		and 37 more on CPUs 0-1; see cpu/cpuN/status"
	EOF
}
