#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Do no harm, on the KASAN and lockdep kernel. make stress sets STRESS=full.

load ../lib/board

SEED=${SEED:-1}
if [[ ${STRESS-} == full ]]; then
	BURST=20000 PAUSE=1 EVENTS=1000000 LOADS=${LOADS:-500} FAULT_STEP=${FAULT_STEP:-1} JUNK_ROUNDS=10
	export BOARD_TIMEOUT=14400
else
	BURST=2000 PAUSE=3 EVENTS=4000 LOADS=2 FAULT_STEP=397 JUNK_ROUNDS=1
fi

# Unless PARALLEL is set the CPUs take turns, so a busy host can't starve the guest.
MACHINE=(--icount)
[[ -z ${PARALLEL-} ]] || MACHINE=()

setup_file() {
	board_start --kernel debug "${MACHINE[@]}" --append rcupdate.rcu_expedited=1 \
		--dts "$TOP/tests/board/dts/mali.dts" --dts "$TOP/tests/board/dts/follow.dts"
}
teardown_file() { board_stop; }

# Run standard input with the words of /etc/stress.sh, and show what it says.
stress() {
	local said

	said=$(guest "SEED=$SEED BURST=$BURST PAUSE=$PAUSE; . /etc/stress.sh
		$(cat)")
	[[ -z $said ]] || echo "# ${said//$'\n'/$'\n# '}" >&3
}

@test "under everything at once, with socstat coming and going, no total falls" {
	stress <<-EOF
		stress_start
		stress_hold $EVENTS
		stress_loads $LOADS
		stress_stop
		stress_report
	EOF
}

@test "a failure at any allocation of a load leaves nothing behind" {
	stress <<-EOF
		without socstat
		modprobe -a board_clocks governor_simpleondemand cpufreq-dt board_devfreq board_mali panfrost
		# Not the node: clk_notifier_register() itself BUGs if memory runs out.
		echo none >/sys/devices/platform/socstat/driver_override
		echo 0 >\$cpus/cpu1/online # each load is then far quicker
		with_faults failing-load /lib/modules/*/socstat.ko activity=1 \
			$((SEED % FAULT_STEP + 1)) $FAULT_STEP >/tmp/outcome
		cat /tmp/outcome
		grep -q '[1-9]' /tmp/outcome
	EOF
}

@test "junk in any parameter is refused or harmless" {
	stress <<-EOF
		modprobe board_script
		for _ in \$(seq $JUNK_ROUNDS); do
			load_with_junk
		done
	EOF
}
