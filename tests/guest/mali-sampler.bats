#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# serve --gpu.sample on panfrost.

load ../lib/mali

setup_file() { mali_board_start; }
teardown_file() { board_stop; }
all_need gpu

@test "it says how to allow panfrost's counters, serves the rest, and starts once they are" {
	on_board <<-'EOF'
		modprobe socstat
		start_gpu load=60
		allowed=/sys/module/panfrost/parameters/unstable_ioctls
		echo 0 >$allowed
		start_server --gpu.sample
		await logged "echo 1 > $allowed"
		await wget -q -O /tmp/metrics http://127.0.0.1:9998/metrics
		grep -q '^socstat_clock_' /tmp/metrics
		same "$(cat $allowed) $(total samples)" 'N 0'

		echo 1 >$allowed
		grows samples 3
		stop_server
		same "$(grep -c unstable_ioctls /tmp/server.log)" 1
		all_counted
		# 60% of 200 MHz, and a dump at least once a second.
		holds "$(total active_cycles) * 100 / ($(total sampled_ns) / 5) >= 50"
		holds "$(total active_cycles) * 100 / ($(total sampled_ns) / 5) <= 70"
		holds "$(total sampled_ns) / $(total samples) < 1000000000"
	EOF
}

@test "it outlives an unload and reload of the module" {
	on_board <<-'EOF'
		modprobe socstat
		start_gpu load=60
		start_server --gpu.sample
		grows samples
		await rmmod socstat
		await logged 'modprobe socstat'
		modprobe socstat
		grows samples 2
		same "$(total errors)" 0
	EOF
}

@test "without the hook it feeds the dumps, and the totals are exact" {
	on_board <<-'EOF'
		modprobe socstat panfrost_hook=0
		status_is 'panfrost off panfrost_hook=0'
		start_gpu product=0x620 v4=1 cores=0x3f slices=2 load=60
		start_server --gpu.sample
		await reaches samples 2
		same "$(total via) $(total device_name)" "feed $DEVICE"
		status_is 'feed working'
		shows_powered_groups
		stop_server
		all_counted
		exporter_is_exact 16 6 10 18 45 33 39 48 50 54 58 31 30
	EOF
}

@test "busy mode lets the GPU suspend, and comes back when it works" {
	on_board <<-'EOF'
		modprobe socstat
		start_gpu load=60
		start_server --gpu.sample=busy
		grows active_cycles
		set_load 0
		await power_is suspended
		before="$(total samples) $(total sampled_ns)"
		awake_ms=/sys/bus/platform/devices/$DEVICE/power/runtime_active_time
		awake_before=$(cat $awake_ms)
		sleep 1
		same "$(total samples) $(total sampled_ns) $(cat $awake_ms)" "$before $awake_before"

		set_load 60
		grows active_cycles
		stop_server
		all_counted
	EOF
}

@test "the sampler and a profiler take turns, and no dump is lost or counted twice" {
	on_board <<-'EOF'
		modprobe socstat
		start_gpu load=60
		start_server --gpu.sample=busy
		grows active_cycles
		same "$(mali-profiler enable 2>&1)" 'mali-profiler: enable: Device or resource busy'

		set_load 0
		await power_is suspended
		before=$(total samples)
		mali-profiler enable "run=echo 60 >$MODEL/load" dump=5 \
			'run=. /mali-guest.sh; await logged "another process has the counters"' dump=5 \
			"run=cp $GPU/samples /tmp/samples"
		same "$(cat /tmp/samples)" $((before + 10))

		grows samples 2
		stop_server
		all_counted
	EOF
}

@test "counters are unknown until the first dump, and stat fails if it gets none" {
	on_board <<-'EOF'
		modprobe socstat
		start_gpu load=60
		cat $GPU/active_cycles 2>&1 | grep -q 'No data'
		cat $GPU/raw/GPU_ACTIVE 2>&1 | grep -q 'No data'
		same "$(awk '/^gpu_(counter|raw) / { print $4 }' /dev/socstat | uniq)" -

		echo 0 >/sys/module/panfrost/parameters/unstable_ioctls
		status=0
		socstat stat --gpu.sample -- true 2>/tmp/report || status=$?
		same $status 1
		grep -q 'gpu.sample failed' /tmp/report
		socstat doctor | grep -q 'mali0  *nothing has sampled it'

		echo 1 >/sys/module/panfrost/parameters/unstable_ioctls
		socstat stat --gpu.sample -- sleep 1 2>/tmp/report
		holds "$(total active_cycles) > 0"
	EOF
}

@test "an idle GPU is no failure, for stat in busy mode or for doctor" {
	on_board <<-'EOF'
		modprobe socstat
		start_gpu load=0
		await power_is suspended
		socstat stat --gpu.sample=busy -- true 2>/tmp/report
		socstat doctor | tr -s ' \n' ' ' | grep -q 'the GPU is idle and powered down'
		start_server --gpu.sample
		grows samples
		socstat doctor | tr -s ' \n' ' ' | grep -q 'ok mali0 dumps arrive, and show that the GPU is idle'
	EOF
}
