#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# What SOCSTAT_GKI=y does in its own way. Debian's kernel stands in for the GKI.

load ../lib/clocks
load ../lib/gki

setup_file() {
	gki_build "${BOARD_KERNEL:-6.12}"
	board_start --icount=4 --add "$GKI_MODULE" --add "$TOP/tests/lib/mali-guest.sh" \
		--dts "$TOP/tests/board/dts/quirks.dts" --dts "$TOP/tests/board/dts/mali.dts"
	guest 'mv /socstat.ko /lib/modules/*/
		modprobe -a board_clocks board_script cpufreq-dt governor_simpleondemand'
}
teardown_file() { board_stop; }
setup() { on_board <<<"without socstat board_devfreq; script 'rate memory 400000000'"; }
all_need device-tree

@test "status says what is lost, and the reader takes the snapshot" {
	on_board <<-'EOF'
		reload
		grep -x 'boot_id -' /dev/socstat
		statuses | grep '^boot-id absent GKI'
		statuses | grep '^vendor .*GKI hides any that a module defines'
		socstat metrics | grep '^socstat_up 1'
	EOF
}

@test "a devfreq device is followed from load, leaves, and is found again with no read of status" {
	on_board <<-'EOF'
		modprobe board_devfreq
		reload
		device=/sys/class/devfreq/board-memory
		earlier=$(truth_at memory 1600000000)
		echo 1600000000 >$device/userspace/set_freq
		sleep 10
		echo 800000000 >$device/max_freq
		sleep 10
		near "$(ns_at devfreq/board-memory 1600000000)" $(($(truth_at memory 1600000000) - ${earlier:-0})) 0.1%
		expect "$(attribute devfreq/board-memory transitions limit | xargs)" '2 800000000'
		rmmod board_devfreq
		sleep 5
		expect "$(growing devfreq/board-memory)" unknown
		near "$(attribute devfreq/board-memory capped_ns)" 10000000000 5%
		modprobe board_devfreq
		usleep 50000
		expect "$(growing devfreq/board-memory)" 800000000
	EOF
}

@test "socstat may leave before a devfreq device, and come back" {
	on_board <<-'EOF'
		reload
		modprobe board_devfreq
		await devfreq/board-memory
		without socstat
		echo 800000000 >/sys/class/devfreq/board-memory/userspace/set_freq
		reload
		expect "$(growing devfreq/board-memory)" 800000000
		without socstat board_devfreq
	EOF
}

@test "runtime-suspended time agrees with the kernel's own, during a suspend and after" {
	on_board <<-'EOF'
		modprobe board_devfreq
		reload
		power=/sys/devices/platform/board-memory/power
		for control in auto on auto; do
			echo $control >$power/control
			sleep 10
			# Ours first: a read of the kernel's file brings its total up to date.
			ours=$(attribute devfreq/board-memory runtime_suspended_ns)
			near "$ours" "$(cat $power/runtime_suspended_time)000000" 1%
		done
		near "$ours" 20000000000 5%
	EOF
}

@test "suspended time is zero until a suspend, and stands still after it" {
	on_board <<-'EOF'
		reload
		expect "$(cat $socstat/suspended_ns $socstat/suspended_ns | xargs)" '0 0'
		suspend-for 2 || suspend-for 2
		slept=$(cat $socstat/suspended_ns)
		[ "$slept" -gt 0 ]
		sleep 1
		expect "$(cat $socstat/suspended_ns)" "$slept"
	EOF
}

@test "a policy with boost rates has its true limits, or before Linux 6.6 none" {
	on_board <<-'EOF'
		reload
		expect "$(attribute cpufreq/policy1 capped_ns)" 0
		case $(uname -r) in
		5.* | 6.[0-5].*)
			expect "$(grep '^clock_limits cpufreq' /dev/socstat | cut -d' ' -f3)" policy1
			statuses | grep '^cpufreq working .*no limits for a policy with boost rates'
			socstat metrics | grep '^socstat_clock_capped_seconds_total.*cpufreq' >/tmp/capped
			expect "$(grep -o 'policy[0-9]' /tmp/capped)" policy1
			;;
		*) expect "$(attribute cpufreq/policy0 top_rate)" 1416000000 ;;
		esac
	EOF
}

@test "panfrost's dumps are copied exactly" {
	# shellcheck disable=SC2016 # the guest expands it
	guest '. /mali-guest.sh
		trap clean_up EXIT
		modprobe socstat
		start_gpu
		mali-profiler enable "$(work 1000000)" dump=2
		all_counted
		exporter_is_exact 16 6 10 18 4 26 27 29 42 33 48 32 47'
}

@test "the inventory knows a steady clock and its user" {
	on_board <<-'EOF'
		modprobe board_devfreq
		script 'enable memory'
		reload
		expect "$(listed memory), $(record clk_user memory)" '400000000 1 -, platform board-memory 1'
		script 'disable memory'
	EOF
}
