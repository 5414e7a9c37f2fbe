#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# What the module counts: panfrost's dumps through the hook, and the feed device.

load ../lib/mali

setup_file() { mali_board_start; }
teardown_file() { board_stop; }
all_need gpu

@test "a Bifrost's totals equal the model's, past 2^32, in sysfs, the snapshot and metrics" {
	on_board <<-'EOF'
		modprobe socstat
		status_is 'panfrost absent'
		start_gpu
		status_is 'panfrost off .*--gpu.sample'
		same "$(total last_sample_ns)" -
		mali-profiler enable "$(work 3000000000)" dump=1 "$(work 3500000000)" dump=2 \
			'run=grep -q "^panfrost working" /sys/kernel/socstat/status'
		status_is 'panfrost off'

		same "$(total active_cycles)" 6500000000
		all_counted
		exporter_is_exact 16 6 10 18 4 26 27 29 42 33 48 32 47
		same "$(cd $GPU && echo $(cat model cores l2_slices bus_bytes via device_name))" \
			"Mali-G52 2 1 16 panfrost $DEVICE"
		same "$(ls $GPU/raw | wc -l)" 148

		cat /dev/socstat >/tmp/snapshot
		grep -qx "gpu mali0 Mali-G52 2 1 16 panfrost $DEVICE" /tmp/snapshot
		grep -qx "gpu_samples mali0 3 $(total sampled_ns) $(total last_sample_ns) 0 0" /tmp/snapshot
		cd $GPU
		same "$(awk '$1 == "gpu_raw" { print "raw/" $3 ":" $4 }' /tmp/snapshot | sort)" \
			"$(grep . raw/* | sort)"
		same "$(awk '$1 == "gpu_counter" { print $3 ":" $4 }' /tmp/snapshot)" \
			"$(grep . $(awk '$1 == "gpu_counter" { print $3 }' /tmp/snapshot))"
		cd /
		socstat metrics | grep -qx 'hwcpipe_gpu_mali_gpu_active_cy_total 6500000000'
	EOF
}

@test "a v4 Midgard with two core groups is exact, when panfrost loads first" {
	on_board <<-'EOF'
		start_gpu product=0x620 v4=1 cores=0x3f slices=2
		modprobe socstat
		mali-profiler enable "$(work 1000000)" dump=2
		same "$(total model)" Mali-T620
		shows_powered_groups
		all_counted
		exporter_is_exact 16 6 10 18 45 33 39 48 50 54 58 31 30
		is_exact pixels front 9 256
	EOF
}

@test "what a T720 lacks is absent" {
	on_board <<-'EOF'
		modprobe socstat
		start_gpu product=0x720 v4=1 cores=0x3 bus_bits=64
		mali-profiler enable "$(work 1000000)" dump=1
		exporter_is_exact 8 4 8 11 22 - - - - 12 13 5 4
		same "$(grep -c 'gpu_counter mali0 l2_read_lookups' /dev/socstat)" 0
	EOF
}

@test "a v5 Midgard is exact" {
	on_board <<-'EOF'
		modprobe socstat
		start_gpu product=0x860 cores=0xf
		mali-profiler enable "$(work 1000000)" dump=2
		same "$(total model)" Mali-T860
		all_counted
		exporter_is_exact 16 6 10 18 45 33 39 48 50 54 58 31 30
		is_exact tiles shader 20
	EOF
}

@test "a Valhall with holes in its core mask, two slices and a wide bus is exact" {
	on_board <<-'EOF'
		modprobe socstat
		start_gpu product=0x9093 cores=0x50015 slices=2 bus_bits=256
		mali-profiler enable "$(work 4000000000)" dump=2
		same "$(cd $GPU && echo $(cat model cores l2_slices bus_bytes))" "Mali-G57 5 2 32"
		all_counted
		exporter_is_exact 32 6 10 18 4 26 27 29 42 33 48 32 47
		is_exact shader_texture_cycles shader 39
	EOF
}

@test "saturated values are counted, and sampled_ns is the time that the counters ran" {
	on_board <<-'EOF'
		modprobe socstat
		start_gpu
		uptime_cs() { tr -d . </proc/uptime | cut -d ' ' -f 1 | sed 's/^0*//'; }
		before=$(uptime_cs)
		mali-profiler enable 'run=sleep 0.3' "$(work 5400000000)" dump=1
		sleep 0.5
		mali-profiler enable 'run=sleep 0.2' dump=1
		holds "$(total sampled_ns) >= 500000000"
		holds "$(total sampled_ns) <= ($(uptime_cs) + 1 - $before) * 10000000 - 500000000"
		holds "$(truth saturated) > 0"
		same "$(total saturated)" "$(truth saturated)"
		same "$(total active_cycles)" 4294967295
	EOF
}

@test "an unknown GPU is reported, and not decoded" {
	on_board <<-'EOF'
		modprobe socstat
		start_gpu product=0x7209
		if [ -e /dev/dri/renderD128 ]; then # The newest panfrost refuses it too.
			mali-profiler enable "$(work 1000)" dump=1
			status_is "panfrost failed $DEVICE, product 0x7209: unknown GPU"
		fi
		same "$(ls /sys/kernel/socstat/gpu)" ''
	EOF
}

@test "another counter set is reported, and not decoded" {
	on_board <<-'EOF'
		modprobe socstat
		start_gpu
		# The driver ignores the second enable, and keeps set 1.
		mali-profiler enable=1 "$(work 1000)" dump=1 enable=0 dump=1
		status_is 'panfrost failed mali0: .*another counter set'
		same "$(total samples) $(total errors)" '0 2'
		has_no_total active_cycles

		# That owner closed without disabling. The next may have its address.
		mali-profiler enable "$(work 1000)" dump=1
		same "$(total samples) $(total errors) $(total active_cycles)" '1 2 1000'
	EOF
}

@test "a second enable that names another set changes nothing, so dumps still count" {
	on_board <<-'EOF'
		modprobe socstat
		start_gpu
		mali-profiler enable "$(work 1000)" dump=1 enable=1 "$(work 500)" dump=1
		same "$(total samples) $(total errors) $(total active_cycles)" '2 0 1500'
	EOF
}

@test "counters enabled before the module loaded are trusted only where there is one set" {
	on_board <<-'EOF'
		start_gpu
		mali-profiler enable 'run=modprobe socstat' "$(work 1000)" dump=2
		status_is 'panfrost failed mali0: .*before socstat loaded'
		same "$(total samples) $(total errors)" '0 2'
		clean_up

		start_gpu product=0x860
		mali-profiler enable 'run=modprobe socstat' dump=1 "$(work 1000)" dump=1
		same "$(total samples) $(total errors) $(total active_cycles)" '1 1 1000'
	EOF
}

@test "a buffer unmapped between the driver's write and the hook's read is an error" {
	guest '[ -e /proc/sys/vm/unprivileged_userfaultfd ]' || skip 'the kernel lacks userfaultfd'
	on_board <<-'EOF'
		modprobe socstat
		start_gpu
		mali-profiler enable "$(work 1000)" unmap-midway \
			'run=grep -q "^panfrost failed.*taken away" /sys/kernel/socstat/status' \
			"$(work 20)" dump=1
		same "$(total samples) $(total errors) $(total active_cycles)" '1 1 20'

		# The counters' owner can forge them, but only as 32-bit words.
		mali-profiler enable overwrite-midway
		same "$(total samples) $(total active_cycles)" "2 $((20 + 0xffffffff))"
		holds "$(total saturated) > 0"
	EOF
}

@test "status says that panthor has no counters" {
	on_board <<-'EOF'
		modprobe socstat
		status_is 'panthor absent panthor drives no GPU'
		modprobe board_panthor
		status_is 'panthor absent .*offers no counters'
	EOF
}

@test "the feed device takes raw dumps and blocks, and never the same time twice" {
	on_board <<-'EOF'
		modprobe socstat
		status_is 'feed off'
		same "$(mali-feed start=0)" EALREADY
		now=$(awk '$1 == "monotonic_ns" { print $2 }' /dev/socstat)
		same "$(mali-feed fill=5 start=$now end=$((now + 500)))" ok
		same "$(mali-feed fill=5 start=$((now + 499)))" EALREADY
		same "$(mali-feed blocks=32103 fill=5000000000)" ok
		same "$(total samples) $(total sampled_ns) $(total errors) $(total via)" '2 500 0 feed'
		same "$(total active_cycles) $(total raw/FRAG_ACTIVE)" '5000000005 10000000010'
		status_is 'feed working'

		# A G720 has blocks of 128 values. Bytes wait for the bus width.
		GPU=${GPU%0}1
		same "$(mali-feed device='a b/' product=0xc870 l2=0 blocks=01233 words=128)" ok
		same "$(total model) $(total device_name) $(total raw/FRAG_SHADER_THREADS)" 'Mali-G720 a%20b%2F 8'
		same "$(ls $GPU | grep -c bytes)" 0
		grep -q '^gpu mali1 Mali-G720 2 1 - feed ' /dev/socstat
		same "$(mali-feed device='a b/' product=0xc870 blocks=01233 words=128)" ok
		same "$(total external_read_bytes)" 16
	EOF
}

@test "the hook takes a GPU over from the feed" {
	on_board <<-'EOF'
		modprobe socstat
		same "$(mali-feed device=$DEVICE fill=7)" ok
		start_gpu
		same "$(mali-feed device=$DEVICE fill=7)" EBUSY
		mali-profiler enable "$(work 1000)" dump=1
		same "$(total via) $(total active_cycles) $(total errors)" 'panfrost 1007 0'
	EOF
}

@test "the feed device, while it is open, keeps the module loaded" {
	on_board <<-'EOF'
		modprobe socstat
		exec 5>/dev/socstat-feed
		rmmod socstat 2>/dev/null && fail 'unloaded'
		same "$(mali-feed)" ok
		exec 5>&-
		rmmod socstat
		[ ! -e /dev/socstat-feed ]
	EOF
}

@test "counters are for root and the gid group, and the feed device is root's" {
	on_board <<-'EOF'
		modprobe socstat gid=900
		same "$(mali-feed fill=7)" ok
		cd $GPU
		readable_by() { su "$1" -s /bin/sh -c "cd $GPU; grep -ls . * raw/* || true"; }
		same "$(echo $(readable_by user))" 'bus_bytes cores device_name l2_slices model via'
		same "$(readable_by watcher)" "$(grep -ls . * raw/*)"
		same "$(find . -type f -perm +222)" ''
		cd /
		same "$(su user -c 'grep ^gpu /dev/socstat')" 'gpu mali0 Mali-G52 2 1 16 feed test.gpu'
		su watcher -c 'grep -qx "gpu_counter mali0 active_cycles 7" /dev/socstat'
		same "$(su user -c mali-feed) $(su watcher -c mali-feed)" 'EACCES EACCES'
	EOF
}
