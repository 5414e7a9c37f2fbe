#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# Parts of the BPF back end that need no kernel. Nothing here loads a BPF program.

load ../lib/reader
load ../lib/btf

setup() { cd "$BATS_TEST_TMPDIR" || return; }

# A later -mcpu overrides an earlier one, so the one in CLANG acts as the default.
@test "the programs have the same instructions whatever clang's default -mcpu is" {
	for cpu in v1 v3; do
		MAKEFLAGS='' make -s -C "$TOP" BPF=1 OUT="$PWD/$cpu" CLANG="clang -mcpu=$cpu" \
			"$PWD/$cpu/bpf/residency.bpf.o"
	done
	cmp {v1,v3}/bpf/residency.bpf.o
}

# doctor_on RING_LOCK SPINLOCK_BODY: the doctor's report is left in the file "out".
doctor_on() {
	mkdir -p root/sys/kernel/btf
	ring_btf root/sys/kernel/btf/vmlinux "$@"
	socstat doctor --path.rootfs root >out || says out 'FAIL module'
	says out 'ok back end built in' 'ok BTF present'
}

@test "doctor rules BPF out where the ring buffer's lock is a real-time mutex" {
	for mutex in rt_mutex rt_mutex_base; do
		doctor_on spinlock_t "struct $mutex lock;"
		says out 'PREEMPT_RT' 'sleeping lock' 'fix: use the module'
		fits_a_terminal out
		run ! says out 'fall back to it'
	done
}

@test "doctor has nothing against a real-time kernel with a raw lock, or any other kernel" {
	doctor_on raw_spinlock_t 'struct rt_mutex_base lock;'
	run ! says out PREEMPT_RT
	doctor_on spinlock_t 'union { struct raw_spinlock rlock; };'
	run ! says out PREEMPT_RT
}
