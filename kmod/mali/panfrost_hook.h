/* SPDX-License-Identifier: GPL-2.0-only */
/* Probes on panfrost's counter ioctls, which see any process's dumps. */
#ifndef SOCSTAT_MALI_PANFROST_HOOK_H
#define SOCSTAT_MALI_PANFROST_HOOK_H

#include <linux/errno.h>
#include <linux/list.h>

#include "mali/dump_queue.h"

#define SOCSTAT_HOOK_DUMPS_AT_ONCE 8

struct drm_device;
struct drm_file;

/**
 * struct socstat_hook - one hooked GPU
 * @drm: the device; this pointer is compared, and never followed
 * @gpu: where its dumps go
 * @has_one_set: it has no other counter set than the primary
 * @reports_state: its dump ioctl says when a reset spoiled the dump
 * @node: this and the rest are private, under the hook's lock
 * @queue: dumps on their way to @gpu
 * @owner: the file that has the counters, or NULL if no such file is known. This
 *	pointer is never followed.
 * @other_set: it did not choose the primary set
 * @since_ns: when the counters were last cleared
 * @missed: how many calls the probes had missed when that was last checked
 * @problem: why the last dump was not queued, or NULL
 * @has_queued: a dump of this owner was
 * @dumps: those in progress
 */
struct socstat_hook {
	const struct drm_device *drm;
	struct socstat_mali_gpu *gpu;
	bool has_one_set;
	bool reports_state;

	struct list_head node;
	struct socstat_dump_queue *queue;
	const struct drm_file *owner;
	bool other_set;
	u64 since_ns;
	int missed;
	const char *problem;
	bool has_queued;
	struct socstat_hook_dump {
		u64 address;
		bool running;
		bool shares_buffer;
	} dumps[SOCSTAT_HOOK_DUMPS_AT_ONCE];
};

#ifdef CONFIG_KRETPROBES

/*
 * The first hook places the probes, and the last takes them away, so panfrost
 * must be bound for both. The caller serializes these two. No probe uses @hook
 * once it is removed.
 */
int socstat_hook_add(struct socstat_hook *hook);
void socstat_hook_remove(struct socstat_hook *hook);

/* Returns the problem, if there is one. May sleep. */
const char *socstat_hook_state(struct socstat_hook *hook, bool *owned);

#else

static inline int socstat_hook_add(struct socstat_hook *hook)
{
	return -EOPNOTSUPP;
}

static inline void socstat_hook_remove(struct socstat_hook *hook)
{
}

static inline const char *socstat_hook_state(struct socstat_hook *hook, bool *owned)
{
	*owned = false;
	return NULL;
}

#endif

#endif
