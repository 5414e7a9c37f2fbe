# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# The BTF of kernels that the tests don't boot.

# ring_btf FILE RING_LOCK SPINLOCK_BODY: a kernel whose BPF ring buffer has a lock
# of the type RING_LOCK, and whose spinlock_t has the members SPINLOCK_BODY.
ring_btf() {
	clang -target bpf -g -c -x c -o "$1.o" - <<-EOF || return
		typedef struct raw_spinlock { int raw_lock; } raw_spinlock_t;
		struct rt_mutex { raw_spinlock_t wait_lock; void *owner; };
		struct rt_mutex_base { raw_spinlock_t wait_lock; void *owner; };
		typedef struct spinlock { $3 } spinlock_t;
		typedef struct wait_queue_head { spinlock_t lock; } wait_queue_head_t;
		struct bpf_ringbuf { wait_queue_head_t waitq; void **pages; $2 spinlock; } ring;
	EOF
	objcopy -I elf64-little --dump-section ".BTF=$1" "$1.o"
}
