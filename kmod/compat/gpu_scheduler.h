/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef SOCSTAT_COMPAT_GPU_SCHEDULER_H
#define SOCSTAT_COMPAT_GPU_SCHEDULER_H

#include <linux/version.h>

#include <drm/gpu_scheduler.h>

/* Before 5.18 a scheduler doesn't say whose it is, and only its name can tell. */
#define SOCSTAT_SCHED_HAS_DEVICE (LINUX_VERSION_CODE >= KERNEL_VERSION(5, 18, 0))

static inline bool socstat_sched_may_be_of(const struct drm_gpu_scheduler *sched,
					   const struct device *dev)
{
#if SOCSTAT_SCHED_HAS_DEVICE
	return sched->dev == dev;
#else
	return true;
#endif
}

#endif
