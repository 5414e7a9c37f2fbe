#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# --gpu.sample on a stand-in for a stock kbase.

load ../lib/kbase

setup_file() { kbase_board_start; }
teardown_file() { board_stop; }

# sampled INTERFACE PARAMETER...: the script, once the server samples such a kbase.
sampled() {
	local interface=$1
	shift

	with_kbase <<-EOF
		modprobe socstat
		modprobe board_kbase $*
		start_server --gpu.sample
		await reaches samples 1
		same "\$(kbase interface) \$(total via) \$(total device_name)" '$interface feed fb000000.gpu'
		$(cat)
	EOF
}

@test "r32 goes through vinstr, which keeps room for holes and clamps" {
	sampled vinstr release=32 gpu_id=0x90930000 cores=0x50015 slices=2 <<-'EOF'
		same "$(total model) $(total cores) $(total l2_slices) $(total bus_bytes)" 'Mali-G57 5 2 32'
		do_work 7
		each_block_has 7 6 '3 4' '11 13 15 27 29'
		do_work 10000000
		holds "$(total saturated) > 0"
		stop_server
		has_clients 0
	EOF
}

@test "r25 maps only whole pages of buffers, and the sampler goes round their ring" {
	sampled vinstr release=25 gpu_id=0x70930000 cores=0x3 <<-'EOF'
		do_work 7
		sleep 8
		await reaches samples 18
		do_work 1
		each_block_has 8 6 3 '11 12'
		has_clients 1
	EOF
}

@test "r25 with 16 KiB pages works if its buffers can fill them, and else says why not" {
	sampled vinstr release=25 cores=0x7 page_bytes=16384 <<-'EOF'
		do_work 7
		each_block_has 7 6 3 '11 12 13'
		stop_server
		unload_kbase

		modprobe board_kbase release=25 cores=0x3 page_bytes=16384
		start_server --gpu.sample
		await logged "whole pages, and 32 buffers of 1280 bytes don't"
		await has_clients 0
	EOF
}

@test "before r16 sampling keeps the GPU powered, so busy mode lets go of an idle one" {
	with_kbase <<-'EOF'
		modprobe socstat
		for release in 1 15; do
			modprobe board_kbase release=$release gpu_id=0x08600000
			start_server --gpu.sample=busy
			await has_clients 1
			await is_suspended
			dumps=$(kbase dumps)
			sleep 5
			same "$(kbase dumps)" $dumps dumps

			# This work falls into the new client's first dump.
			cycles=$(total active_cycles)
			tell busy 1
			await has_clients 1
			tell work 2
			tell busy 0
			await is_suspended
			same $(($(total active_cycles) - cycles)) 2012 active_cycles
			stop_server
			unload_kbase
		done
	EOF
}

@test "from r16 the GPU suspends while it is sampled, so busy mode never lets go" {
	with_kbase <<-'EOF'
		modprobe socstat
		modprobe board_kbase release=16
		start_server --gpu.sample=busy
		await reaches samples 10
		is_suspended
		has_clients 1
	EOF
}

@test "a kbase with only the legacy ioctls is refused, with the reason" {
	with_kbase <<-'EOF'
		modprobe socstat
		modprobe board_kbase legacy=1
		start_server --gpu.sample
		await logged "/dev/mali0: can't use kbase: it is too old"
	EOF
}

@test "r38 goes through vinstr, on whichever node it has" {
	sampled vinstr release=38 padded=1 node=mali1 <<-'EOF'
		do_work 7
		each_block_has 7 6 3 '11 12 13 14'
	EOF
}

@test "a second sampler waits, so that no dump overlaps and is lost" {
	sampled kinstr release=43 <<-'EOF'
		socstat stat --gpu.sample -- sleep 1 2>&1 | grep -q 'another socstat samples it'
		do_work 7
		has_counted 7 active_cycles 6 1
	EOF
}

@test "a Midgard's v4 layout comes through vinstr" {
	sampled vinstr release=32 gpu_id=0x06200010 v4=1 cores=0x7 <<-'EOF'
		do_work 2
		has_counted 2 active_cycles 6 1
		has_counted 2 tiler_active_cycles 45 2
		has_counted 2 l2_read_lookups 33 3
		has_counted 2 raw/FRAG_ACTIVE 4 11 12 13
	EOF
}

@test "r38 with 128 values a block goes through kinstr_prfcnt" {
	sampled kinstr release=38 csf=1 gpu_id=0xc8000000 values=128 cores=0x15 slices=2 <<-'EOF'
		do_work 3
		each_block_has 3 4 '3 4' '11 13 15'
		has_counted 3 raw/PRIM_SCISSOR_CULLED 70 2
	EOF
}

@test "r43 goes through kinstr_prfcnt, round its ring, and reaches the metrics" {
	sampled kinstr release=43 padded=1 cores=0xb <<-'EOF'
		do_work 10000000
		sleep 17
		await reaches samples 34
		do_work 1
		each_block_has 10000001 6 3 '11 12 14'
		wget -q -O /tmp/metrics http://127.0.0.1:9998/metrics
		same "$(awk '$1 == "hwcpipe_gpu_mali_gpu_active_cy_total" { print $2 }' /tmp/metrics)" 10060001006
	EOF
}

@test "r49, CSF: holes are skipped, and a 64-bit GPU_ID is understood" {
	sampled kinstr release=49 csf=1 gpu_id=0x0e080001f0000000 values=128 cores=0x50005 slices=4 <<-'EOF'
		same "$(total model)" Mali-G1-Premium
		do_work 3
		each_block_has 3 4 '3 4 5 6' '11 13 27 29'
	EOF
}

@test "r54, CSF: a Mali-G1 numbers its cores without holes" {
	sampled kinstr release=54 csf=1 gpu_id=0x0e080501f0000000 values=128 cores=0x55 <<-'EOF'
		do_work 3
		each_block_has 3 4 3 '11 13 15 17'
	EOF
}

@test "failed dumps are counted, and counting resumes: kinstr_prfcnt" {
	sampled kinstr release=43 <<<'survives_failure feed'
}

@test "failed dumps are counted, and counting resumes: vinstr" {
	sampled vinstr release=32 <<<'survives_failure feed'
}

@test "failed dumps are counted, and counting resumes: vinstr before r16" {
	sampled vinstr release=15 <<<'survives_failure feed'
}

@test "another counter set, and a kbase that won't start, are reported" {
	with_kbase <<-'EOF'
		modprobe socstat
		modprobe board_kbase release=38 set=1
		start_server --gpu.sample
		await status_has 'feed failed fb000000.gpu.* set'
		same "$(total samples) $(kbase clients)" '0 0'
		stop_server
		unload_kbase

		modprobe board_kbase failing=1
		start_server --gpu.sample
		await logged "/dev/mali0: kbase won't start kinstr_prfcnt"
		tell failing 0
		await reaches samples 1
	EOF
}

@test "with no sampler, a command that keeps watch takes the busy time from debugfs" {
	with_kbase <<-'EOF'
		modprobe socstat
		modprobe board_kbase release=32 time_busy=4294967000
		busy() {
			socstat stat --output /dev/null --save /tmp/run -- sh -c "sleep 10; $1"
			socstat show --source /tmp/run --format tsv | awk '$1 $2 == "gpu/mali0busy" { printf "%.2f", $4 }'
		}
		same "$(busy "echo $((4000000000 / 256)) >$KBASE/time_busy")" 0.40
		same "$(busy true)" 0.00
		# It is awake, and no governor brings its totals up to date.
		tell busy 1
		same "$(busy true)" ''
		tell busy 0
		# Nor is it known if it was awake only between two reads.
		same "$(busy "echo 1 >$KBASE/busy; sleep 2; echo 0 >$KBASE/busy; sleep 0.1")" ''
		same "$(socstat metrics | grep -c gpu_busy)" 0
	EOF
}
