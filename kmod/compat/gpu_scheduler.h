/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef SOCSTAT_COMPAT_GPU_SCHEDULER_H
#define SOCSTAT_COMPAT_GPU_SCHEDULER_H

#include <linux/version.h>

#include <drm/gpu_scheduler.h>

/* Before 5.18 a scheduler doesn't say whose it is, and only its name can tell. */
#define SOCSTAT_SCHED_HAS_DEVICE (LINUX_VERSION_CODE >= KERNEL_VERSION(5, 18, 0))

static inline const struct device *socstat_sched_device(const struct drm_gpu_scheduler *sched)
{
#if SOCSTAT_SCHED_HAS_DEVICE
	return sched->dev;
#else
	return NULL;
#endif
}

static inline bool socstat_sched_may_be_of(const struct drm_gpu_scheduler *sched,
					   const struct device *dev)
{
	return !SOCSTAT_SCHED_HAS_DEVICE || (dev && socstat_sched_device(sched) == dev);
}

/* How many jobs it may hand to the driver at once, at most. */
static inline u32 socstat_sched_limit(const struct drm_gpu_scheduler *sched)
{
#if LINUX_VERSION_CODE >= KERNEL_VERSION(6, 8, 0)
	return sched->credit_limit;
#else
	return sched->hw_submission_limit;
#endif
}

/* Newer kernels mark the pointer for RCU. */
static inline const void *socstat_fence_ops(const struct dma_fence *fence)
{
	return (const void __force *)READ_ONCE(fence->ops);
}

#endif
