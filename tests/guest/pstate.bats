#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Drivers that tell their rate only under some governors, or set a floor of their own.

load ../lib/clocks

setup_file() { board_start --icount; }
teardown_file() { board_stop; }
setup() { on_board <<<'without socstat board_pstate board_cppc board_fast_switch'; }

# shellcheck disable=SC2016 # the guest expands it
words='policy=/sys/devices/system/cpu/cpufreq/policy0
	govern() { echo "$1" >$policy/scaling_governor; }
'

@test "under HWP, the rate of performance ends when performance does" {
	on_both <<<"$words$(
		cat <<-'EOF'
			modprobe board_pstate
			govern powersave
			reload
			expect "$(growing cpufreq/policy0)" unknown
			govern performance; sleep 10
			echo 1200000 >$policy/scaling_max_freq; sleep 20
			govern powersave; sleep 30
			expect "$(growing cpufreq/policy0)" unknown
			near "$(ns_at cpufreq/policy0 4700000000)" 10e9 1%
			near "$(ns_at cpufreq/policy0 1116000000)" 20e9 1%
		EOF
	)"
}

@test "in passive mode it ends when schedutil begins, even if nobody reads meanwhile" {
	needs fast-switch
	on_board <<<"$words$(
		cat <<-'EOF'
			modprobe board_pstate passive=1
			reload
			govern performance
			before=$(ns_at cpufreq/policy0 4700000000)
			sleep 10
			govern schedutil; sleep 30
			govern performance; sleep 10
			govern schedutil; sleep 30
			expect "$(growing cpufreq/policy0)" unknown
			near $(($(ns_at cpufreq/policy0 4700000000) - before)) 20e9 1%
			govern performance
			expect "$(growing cpufreq/policy0)" 4700000000
		EOF
	)"
}

@test "a driver that does tell its fast switches loses no time at a change of governor or limit" {
	needs fast-switch
	on_both <<<"$words$(
		cat <<-'EOF'
			modprobe board_fast_switch
			reload
			govern performance; sleep 5
			echo 1000000 >$policy/scaling_max_freq; sleep 5
			govern schedutil; sleep 5
			govern performance; sleep 5
			near "$(attribute cpufreq/policy0 unknown_ns)" 0 20e6
		EOF
	)"
}

@test "the time at the limit is unknown while no rate was ever told" {
	on_board <<<"$words$(
		cat <<-'EOF'
			modprobe board_pstate
			govern powersave
			reload
			echo 1200000 >$policy/scaling_max_freq; sleep 10
			near "$(attribute cpufreq/policy0 capped_ns)" 10e9 1%
			attribute cpufreq/policy0 at_limit_ns 2>&1 | grep 'No data'
			socstat metrics | grep policy0 | grep -o 'capped_seconds\|at_limit_seconds' | sort -u >/tmp/served
			expect "$(cat /tmp/served)" capped_seconds
		EOF
	)"
}

@test "a limit between two P-states is reached at the lower one" {
	on_board <<<"$words$(
		cat <<-'EOF'
			modprobe board_pstate hwp=0
			govern powersave
			reload
			sleep 1
			before=$(attribute cpufreq/policy0 unknown_ns)
			# ACPI's cooling asks for 80% of the top rate.
			echo 3760000 >$policy/scaling_max_freq; sleep 10
			near "$(attribute cpufreq/policy0 at_limit_ns)" 10e9 1%
			expect "$(attribute cpufreq/policy0 unknown_ns)" $before
		EOF
	)"
}

@test "the floor that CPPC's driver starts with is not the user's, until the user writes one" {
	on_board <<<"$words$(
		cat <<-'EOF'
			modprobe board_cppc nonlinear_khz=1400000
			reload
			# Only newer kernels make a request of the driver's floor.
			case $(cat $policy/scaling_min_freq) in
			1400000) owner=unknown ;;
			*) owner=none ;;
			esac
			expect "$(attribute cpufreq/policy0 floor_owner)" $owner
			echo 2000000 >$policy/scaling_min_freq; usleep 10000
			expect "$(attribute cpufreq/policy0 floor_owner)" user
		EOF
	)"
}
