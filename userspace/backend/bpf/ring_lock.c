// SPDX-License-Identifier: GPL-2.0-only
/*
 * Tracing programs run with preemption off, and the cpufreq one runs inside the
 * scheduler. Until commit 8b62645b09f8 ("bpf: Use raw_spinlock_t in ringbuf")
 * of Linux 6.12, a ring buffer was guarded by a spinlock_t, which PREEMPT_RT
 * turns into a sleeping lock.
 *
 * Some stable kernels have that commit, so the version number can't tell. The
 * kernel's BTF can: it has the ring's lock, and what that lock is made of.
 */
#include <string.h>
#include <bpf/btf.h>

#include "backend/bpf/backend.h"

/* The type of @parent's first member that is a struct of this name, or NULL. */
static const struct btf_type *find_member(const struct btf *btf, const struct btf_type *parent,
					  const char *struct_name)
{
	for (int i = 0; i < btf_vlen(parent); i++) {
		const struct btf_type *type =
			btf__type_by_id(btf, btf__resolve_type(btf, btf_members(parent)[i].type));

		if (type && btf_is_struct(type) &&
		    !strcmp(btf__name_by_offset(btf, type->name_off), struct_name))
			return type;
	}
	return NULL;
}

bool ring_lock_sleeps(const struct btf *btf)
{
	const struct btf_type *ring =
		btf__type_by_id(btf, btf__find_by_name_kind(btf, "bpf_ringbuf", BTF_KIND_STRUCT));
	const struct btf_type *lock = ring ? find_member(btf, ring, "spinlock") : NULL;

	/* It is an rt_mutex in the real-time patches for Linux 5.10. */
	return lock &&
	       (find_member(btf, lock, "rt_mutex_base") || find_member(btf, lock, "rt_mutex"));
}

bool ring_lock_sleeps_by_file(const char *btf_path)
{
	struct btf *btf = btf__parse_raw(btf_path);
	const bool sleeps = btf && ring_lock_sleeps(btf);

	btf__free(btf);
	return sleeps;
}
