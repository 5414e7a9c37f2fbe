#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# The reader's commands and the dashboard, on the demo's board under its load.
# An instruction takes 32 ns here, and the emulated PMU's cycle takes 1 ns.

load ../lib/board
load ../lib/dashboard
load ../lib/reader

setup_file() {
	board_start --icount=5 --dts "$TOP/tests/board/dts/mali.dts" \
		--dts "$TOP/tests/board/dts/energy.dts" \
		--dts "$TOP/tests/board/dts/causes.dts" --add "$TOP/docs/factory-test.sh"
	guest 'CPU_EVENTS=cycles,instructions board-demo'
}

teardown_file() {
	prometheus_stop
	board_stop
}

setup() {
	cd "$BATS_TEST_TMPDIR" || return
}

# within PANEL LEAST MOST: it has a series in out, and all of its series are so.
within() {
	awk -F ' [|] ' -v panel="$1" -v least="$2" -v most="$3" '
		$1 == panel { seen++; wrong += !($3 >= least + 0 && $3 <= most + 0) }
		END { exit wrong || !seen }' out
}

all_need gpu

@test "each of the dashboard's panels has the board's figures" {
	# The samples are the board's own, so their times don't depend on the host.
	# An owner's series starts with its first cap, and a rate needs two samples that differ.
	# shellcheck disable=SC2016 # the guest expands it
	guest 'until socstat episodes --source /tmp/recording 2>/dev/null | grep -q thermal; do sleep 3; done
		until socstat export --source /tmp/recording --label job=socstat --label instance=board >/tmp/samples &&
			[ "$(grep "^socstat_clock_capped_by.*thermal" /tmp/samples | cut -d" " -f2 | uniq | wc -l)" -gt 1 ]; do
			sleep 3
		done
		cat /tmp/samples' >samples
	prometheus_start_with_samples samples
	PROMETHEUS_TIME=$(awk '/^socstat_up/ { last = $NF } END { print last }' samples) \
		dashboard_results board policy1 1m | tee out
	prometheus_stop
	# QEMU counts no cache or branch events, and its cycles ignore the rate. Nothing
	# throttles, suspends or limits the latency, and Debian's 5.10 has no idle states.
	# This board has no domain, engine or firmware: fleet.bats fills those panels.
	may_be_empty='Miss ratios|Throttled|Wake-up sources|Idle states|Latency requests'
	may_be_empty+='|What ended a suspend|Power domains|Engines|Programs on engines|Firmware|Measured by firmware'
	# Only the arm64 board's GPU runs jobs.
	if board_lacks arm64 >/dev/null; then
		may_be_empty+='|GPU programs'
		has_line out 'GPU load | mali0 busy | 0'
		sed -i '/^GPU load | mali0 busy/d' out
	fi
	run -1 grep -vE "^($may_be_empty)|delivered \||[0-9]\$" out
	has_line out 'Failed sources | sources | 0' 'Working sources | panfrost | 1'
	grep -qE '^Capped \| policy1 capped \| (0\.[0-9]|1$)' out
	grep -qE '^Capped by \| policy1 thermal \| (0\.[0-9]|1$)' out
	within 'GPU load' 0.1 0.9
	within 'GPU memory bandwidth' 1 1e11
	within 'GPU memory stalls' 0.001 1
	within 'Instructions per cycle' 0.001 0.032
	within 'Time with a counter' 1 1
}

@test "doctor finds the real module, tracepoints, GPU and PMU" {
	guest 'socstat doctor' >out
	fits_a_terminal out
	says out 'ok module release' 'ok panfrost drives 70000000.gpu' 'ok unstable_ioctls on' \
		'ok cpu_frequency present' 'ok PMU arm' 'Failed checks: 0'
	run -1 guest 'su user -c "socstat doctor"'
	[[ $output = *'withheld from this user'* ]]
}

@test "delta's reports add up to the module's own count" {
	# shellcheck disable=SC2016 # the guest expands it
	guest 'for rate in 1000 2000 3000; do
		echo "rate dial $rate" >/sys/kernel/debug/board_script
		socstat delta --state /tmp/state
	done
	echo "sysfs $(cat /sys/kernel/socstat/clock/clk/dial/transitions)"' >out
	awk '$5 == "socstat_clock_transitions_total" && /"dial"/ { reports++; sum += $7 }
		$1 == "sysfs" { total = $2 }
		END { exit reports != 3 || total < 2 || sum != total }' out
}

@test "the factory test needs no root, and tells a board at its top rate from one that is not" {
	local governor=/sys/devices/system/cpu/cpufreq/policy0/scaling_governor
	local factory='CLOCKS=policy0 /factory-test.sh'

	guest "echo 'taskset 1 timeout 2 yes >/dev/null || true' >/tmp/load"
	run -0 guest "echo performance >$governor; su user -c '$factory sh /tmp/load'"
	[[ $output = *'PASS cpufreq/policy0: 100.0% at '* ]]
	run -2 guest "su user -c '$factory true'"
	[[ $output = 'the load ran for less than a second' ]]
	run -1 guest "modprobe cpufreq_powersave; echo powersave >$governor; su user -c '$factory sh /tmp/load'"
	[[ $output = *'FAIL cpufreq/policy0: 0.0% at '* ]]
}
