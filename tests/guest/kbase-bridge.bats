#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# The bridge, compiled into stand-ins for several releases of kbase.

load ../lib/kbase

setup_file() { kbase_board_start; }
teardown_file() { board_stop; }

@test "r25: totals are exact, and its secondary counter set is refused" {
	with_kbase <<-'EOF'
		modprobe socstat kbase_counters=1
		bridged 25 gpu_id=0x70930000 cores=0x5
		await status_has 'kbase working mali0'
		do_work 7
		each_block_has 7 6 3 '11 13'
		unload_kbase

		bridged 25 set=1
		await status_has 'kbase failed fb000000.gpu: .*another counter set'
	EOF
}

@test "r32: totals are exact across holes and slices, and a full counter is shown" {
	with_kbase <<-'EOF'
		modprobe socstat kbase_counters=1
		status_is 'kbase absent'
		bridged 32 gpu_id=0x90930000 cores=0x50015 slices=2
		await status_has 'kbase working mali0'
		same "$(total model) $(total cores) $(total l2_slices) $(total bus_bytes)" 'Mali-G57 5 2 32'
		same "$(total via) $(total device_name)" 'kbase fb000000.gpu'
		do_work 7
		each_block_has 7 6 '3 4' '11 13 15 27 29'
		same "$(total saturated)" 0
		do_work 10000000
		holds "$(total saturated) > 0"
	EOF
}

@test "r43: kbase may load first, blocks that the GPU lacks are skipped, and values pass 32 bits" {
	with_kbase <<-'EOF'
		bridged 43 padded=1
		await is_offered
		has_clients 0
		tell work 1000
		modprobe socstat
		do_work 10000000
		each_block_has 10000000 6 3 '11 12 13 14'
		same "$(total saturated)" 0
	EOF
}

@test "r49, CSF: it starts at the first open, and reads 128 values a block" {
	with_kbase <<-'EOF'
		modprobe socstat
		modprobe board_kbase release=49 csf=1 gpu_id=0xc8000000 values=128 cores=0x15 slices=2
		modprobe board_kbase_r49
		sleep 1
		status_is 'kbase absent .*/dev/maliN has been opened'
		: </dev/mali0
		await status_has 'kbase working'
		do_work 3
		each_block_has 3 4 '3 4' '11 13 15'
		has_counted 3 raw/PRIM_SCISSOR_CULLED 70 2
	EOF
}

@test "r54, CSF only: a Mali-G1 numbers its cores without holes" {
	with_kbase <<-'EOF'
		modprobe socstat kbase_counters=1
		bridged 54 $G1 cores=0x55 slices=2
		await has_clients 1
		do_work 3
		each_block_has 3 4 '3 4' '11 13 15 17'
		holds "$(deferrable_timers_of_ten_dumps) >= 10"
	EOF
}

@test "sampled_ns follows the clock when kbase's timestamps run backwards" {
	with_kbase <<-'EOF'
		modprobe socstat kbase_counters=1
		bridged 54 $G1
		await has_clients 1
		sampled_time_follows_clock
	EOF
}

@test "a bridge as first released still works, and its wrong times are not used" {
	with_kbase <<-'EOF'
		modprobe socstat kbase_counters=1
		modprobe board_kbase release=51 $G1 cores=0x55 bridge_version=1
		status_is 'kbase working mali0'
		sampled_time_follows_clock
		each_block_has 5 4 3 '11 13 15 17'
	EOF
}

@test "either side may leave first, and totals outlive kbase to its last count" {
	with_kbase <<-'EOF'
		modprobe socstat
		bridged 43
		await has_clients 1
		tell work 5
		unload_kbase
		status_is 'kbase absent'
		same "$(total via)" -
		each_block_has 5 6 3 '11 12 13 14'

		bridged 43
		await has_clients 1
		do_work 4
		each_block_has 9 6 3 '11 12 13 14'
		same "$(ls /sys/kernel/socstat/gpu)" mali0
		rmmod socstat
		has_clients 0
		unload_kbase

		# Stopped before it is offered, and without ever having started.
		bridged 43
		unload_kbase
		modprobe board_kbase $G710
		modprobe board_kbase_r49
		unload_kbase
		sleep 1
		if is_offered; then fail 'the device was left behind'; fi
	EOF
}

@test "reads may race with kbase's coming and going" {
	with_kbase <<-'EOF'
		modprobe socstat
		while [ ! -e /tmp/done ]; do
			cat /dev/socstat >/dev/null
			sleep 0.01
		done &
		for _ in 1 2 3; do
			bridged 43
			await status_has 'kbase working'
			tell work 1
			unload_kbase
		done
		touch /tmp/done
		wait $!
		each_block_has 3 6 3 '11 12 13 14'
	EOF
}

@test "with nobody reading, a kbase without a watchdog is dumped before its counters fill" {
	with_kbase <<-'EOF'
		modprobe socstat kbase_counters=1
		bridged 32
		await has_clients 1
		sleep 10
		holds "$(kbase dumps) >= 15 && $(kbase dumps) <= 21"
		holds "$(total sampled_ns) >= 10000000000 && $(total sampled_ns) < 11000000000"
		holds "$(deferrable_timers_of_ten_dumps) < 10"
	EOF
}

@test "a kbase with a watchdog wakes no idle CPU, and a read catches up" {
	with_kbase <<-'EOF'
		modprobe socstat
		bridged 43
		await has_clients 1
		holds "$(deferrable_timers_of_ten_dumps) >= 10"
		sleep 0.02
		tell work 1
		has_counted 1 active_cycles 6 1
		sleep 0.02
		tell work 1
		same "$(grep 'gpu_raw mali0 GPU_ACTIVE' /dev/socstat)" 'gpu_raw mali0 GPU_ACTIVE 2012'

		# Only those who may see the totals cause dumps.
		before=$(kbase dumps)
		su user -c 'for i in 1 2 3 4 5 6 7 8; do sleep 0.02; cat /dev/socstat; done' >/dev/null
		holds "$(kbase dumps) - $before <= 2"
	EOF
}

@test "failed dumps are counted, and counting resumes" {
	with_kbase <<-'EOF'
		modprobe socstat
		bridged 43 failing=1
		await status_has "kbase failed mali0: kbase can't start"
		tell failing 0
		await has_clients 1
		survives_failure kbase
	EOF
}

@test "a GPU that hangs doesn't hang a read" {
	with_kbase <<-'EOF'
		modprobe socstat
		bridged 43
		await has_clients 1
		tell stalled 1
		tell work 2
		sleep 0.02
		timeout 2 cat /dev/socstat >/dev/null
		timeout 2 cat $GPU/raw/* 2>&1 | grep -q 'No data available'
		status_is 'kbase failed mali0: kbase has not finished a dump'
		tell stalled 0
		do_work 1
		each_block_has 3 6 3 '11 12 13 14'
	EOF
}

@test "an unknown GPU, another counter set and short blocks are reported, not decoded" {
	with_kbase <<-'EOF'
		modprobe socstat
		bridged 43 gpu_id=0x7f0f0000
		await status_has 'kbase failed fb000000.gpu, product 0x7f0f: unknown GPU'
		has_clients 0
		unload_kbase

		bridged 32 set=1
		await status_has 'kbase failed fb000000.gpu: .*another counter set'
		has_clients 0
		unload_kbase

		bridged 51 csf=1 gpu_id=0xa8020000
		await status_has 'kbase failed fb000000.gpu: .*another counter set'
		same "$(ls /sys/kernel/socstat/gpu)" ''
		unload_kbase

		bridged 49 csf=1 gpu_id=0xb8020000 values=64
		await status_has 'kbase failed mali0: a dump was short'
		same "$(total samples)" 0
		holds "$(total errors) > 0"
	EOF
}

@test "a bridge of another version is refused" {
	with_kbase <<-'EOF'
		modprobe socstat
		modprobe board_kbase bridge_version=2
		status_is 'kbase failed the bridge in kbase is version 2, and this module needs version 1'
	EOF
}

@test "counting goes on across a system suspend" {
	needs wake-alarm
	with_kbase <<-'EOF'
		modprobe socstat kbase_counters=1
		bridged 32
		await has_clients 1
		tell work 2
		suspend-for 2 || suspend-for 2
		do_work 1
		each_block_has 3 6 3 '11 12 13 14'
	EOF
}

@test "the bridge takes over from the reader, and hands back, with nothing counted twice" {
	with_kbase <<-'EOF'
		modprobe socstat
		modprobe board_kbase
		start_server --gpu.sample
		await reaches samples 1
		do_work 1
		same "$(total via)" feed

		modprobe board_kbase_r43
		await status_has 'kbase working'
		do_work 10
		await has_clients 1
		same "$(total via) $(kbase interface)" 'kbase bridge'

		rmmod board_kbase_r43
		grows samples
		do_work 100
		same "$(total via)" feed
		each_block_has 111 6 3 '11 12 13 14'
	EOF
}

@test "kbase_bridge=0 leaves the bridge alone" {
	with_kbase <<-'EOF'
		modprobe socstat kbase_bridge=0
		bridged 43
		await is_offered
		status_is 'kbase off kbase_bridge=0'
		has_clients 0
	EOF
}

@test "kbase's busy time is passed on across its wrap, and is unknown where it has none" {
	with_kbase <<-'EOF'
		modprobe socstat
		bridged 43 time_busy=4294967000
		await status_has 'kbase working'
		tell time_busy 1000
		sleep 1
		same "$(total busy_definition) $(total busy_ns)" "kbase $((1296 * 256))"
		holds "$(total busy_observed_ns) > 0"
		unload_kbase
		rmmod socstat
		modprobe socstat kbase_counters=1
		bridged 32
		await reaches samples 1
		has_no_total busy_ns
	EOF
}

@test "however often it is read, a CSF GPU that is always busy stays so for kbase's governor" {
	with_kbase <<-'EOF'
		modprobe socstat kbase_counters=1
		bridged 54 $G1 saturated=1
		await has_clients 1
		await total busy_ns
		for _ in $(seq 300); do
			usleep 13000
			total active_cycles >/dev/null
			total busy_ns >/dev/null
		done
		holds "$(kbase time_idle) * 50 < $(kbase time_busy)"
		holds "$(kbase queries) <= 2 + $(total busy_observed_ns) / 500000000"
	EOF
}

@test "busy time is at most half a second behind, for any user" {
	with_kbase <<-'EOF'
		modprobe socstat
		bridged 43
		await status_has 'kbase working'
		for units in 1000 2000 3000 4000 5000; do
			sleep 0.51
			tell time_busy $units
			same "$(su user -c "cat $GPU/busy_ns")" $((units * 256))
		done
	EOF
}

@test "where counters cost power, only busy time is taken until someone asks for them" {
	with_kbase <<-'EOF'
		switch() { echo $1 >/sys/module/socstat/parameters/kbase_counters; }
		for kbase in 25 "54 $G1"; do
			modprobe socstat
			bridged $kbase saturated=1
			await status_has 'kbase working'
			sleep 5
			cat /dev/socstat >/dev/null
			same "$(kbase clients) $(kbase dumps) $(total via)" '0 0 -'
			status_is 'kbase working mali0: busy time only.*kbase_counters=1'
			has_no_total active_cycles
			holds "$(total busy_ns) > 4900000000"

			switch 1
			same "$(kbase clients) $(total via)" '1 kbase'
			tell work 1
			switch 0
			same "$(kbase clients) $(total via)" '0 -'
			cycles=$(total active_cycles)
			holds "$cycles > 1000"

			start_server --gpu.sample
			grows samples 2
			do_work 1
			same "$(total active_cycles) $(total via)" "$((2 * cycles)) feed"
			stop_server
			has_clients 0
			unload_kbase
			rmmod socstat
		done
	EOF
}

@test "an older copy of the bridge waits too on CSF, where its release is not known" {
	with_kbase <<-'EOF'
		modprobe socstat
		modprobe board_kbase release=51 $G1 bridge_version=1
		has_clients 0
		status_is 'kbase off mali0: .*kbase_counters=1'
		unload_kbase
		modprobe board_kbase release=43 bridge_version=1
		has_clients 1
	EOF
}
