#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Lifetimes, races and bad input, under KASAN and lockdep unless BOARD_KERNEL
# names another kernel.

load ../lib/mali

setup_file() {
	mali_board_start --kernel debug ${BOARD_KERNEL:+--kernel "$BOARD_KERNEL"}
}

teardown_file() { board_stop; }
all_need gpu

@test "totals and the GPU's number survive a rebind and a reload of panfrost" {
	on_board <<-'EOF'
		modprobe socstat
		start_gpu
		mali-profiler enable "$(work 1000)" dump=1
		echo $DEVICE >/sys/bus/platform/drivers/panfrost/unbind
		same "$(total via) $(total active_cycles)" '- 1000'
		status_is 'panfrost absent'
		echo $DEVICE >/sys/bus/platform/drivers/panfrost/bind
		mali-profiler enable "$(work 200)" dump=1
		if [ -e /sys/module/panfrost/refcnt ]; then
			rmmod panfrost
			start_gpu
		fi
		mali-profiler enable "$(work 30)" dump=1
		same "$(ls /sys/kernel/socstat/gpu) $(total active_cycles)" 'mali0 1230'
		all_counted
	EOF
}

@test "two threads' dumps are each counted once, or else are errors" {
	on_board <<-'EOF'
		modprobe socstat
		start_gpu load=50
		mali-profiler enable two-buffers=10
		all_counted

		mali-profiler enable one-buffer=10
		holds "$(total errors) > 0"
		same $(($(total samples) + $(total errors))) 40
		holds "$(total active_cycles) <= $(truth front 6)"
	EOF
}

@test "a buffer that is missing, or is taken away during the dump, is an error" {
	on_board <<-'EOF'
		modprobe socstat
		start_gpu load=50
		mali-profiler enable dump-to-nowhere
		same "$(total samples) $(total errors)" '0 1'
		copied=$(mali-profiler enable vanishing=30)
		holds "$(total samples) <= $copied"
		same $(($(total samples) + $(total errors))) 31
		holds "$(total active_cycles) <= $(truth front 6)"
	EOF
}

@test "the module unloads and loads while dumps are in progress" {
	on_board <<-'EOF'
		start_gpu product=0x860 load=50
		mali-profiler enable two-buffers=1000000 &
		server=$!
		is_dumping() { [ "$(truth dumps)" -gt 0 ]; }
		await is_dumping
		for round in 1 2; do
			modprobe socstat
			grows samples 3
			exec 5<$GPU/active_cycles
			rmmod socstat
			same "$(cat <&5 2>/dev/null)" ''
		done
	EOF
}

@test "the feed device refuses what is malformed, and adds none of it" {
	on_board <<-'EOF'
		modprobe socstat
		refuses() { expected=$1 && shift && same "$(mali-feed "$@")" "$expected" "$*"; }
		refuses EINVAL length=10
		refuses E2BIG length=98305
		refuses EPROTONOSUPPORT version=2
		refuses EINVAL kind=0
		refuses EINVAL kind=6
		refuses EINVAL kind=1
		refuses EINVAL device=
		refuses EINVAL device=$(printf %064d 0)
		refuses EINVAL end=0x7000000000000000
		refuses EINVAL start=2 end=1
		refuses EINVAL cores=0
		refuses EINVAL slices=17
		refuses EOPNOTSUPP product=0x7209
		status_is 'feed failed test.gpu, product 0x7209: unknown GPU'
		same "$(ls /sys/kernel/socstat/gpu)" ''

		refuses EMSGSIZE bytes=1279
		status_is 'feed failed .*short'
		refuses EMSGSIZE blocks=0123
		refuses EMSGSIZE blocks=01223
		refuses EMSGSIZE blocks=01234
		refuses EMSGSIZE blocks=01233 words=63
		refuses EMSGSIZE blocks=01233 bytes=2599
		refuses EMSGSIZE blocks=$(printf %0100d 0)
		refuses ERANGE blocks=01233 fill=0x8000000000000000
		refuses ok kind=4 bytes=0
		refuses ok kind=5 bytes=0
		status_is 'feed failed .*another counter set'
		same "$(total samples) $(total errors)" '0 10'
		has_no_total active_cycles

		refuses ok noise=300
		same "$(total samples) $(total errors)" '1 10'
		refuses ok damaged=300
		refuses ok damaged=300 blocks=01233
		refuses ENOSPC device=one-too-many
	EOF
}
