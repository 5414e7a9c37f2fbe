/* SPDX-License-Identifier: GPL-2.0-only */
/* Stands in for kbase's header of power management: only what the bridge uses. */
#ifndef BOARD_MALI_KBASE_PM_INTERNAL_H
#define BOARD_MALI_KBASE_PM_INTERNAL_H

#include "kbase/gpu.h"

struct kbasep_pm_metrics {
	u32 time_busy, time_idle;
};

static inline void kbase_pm_get_dvfs_metrics(struct kbase_device *kbdev,
					     struct kbasep_pm_metrics *last,
					     struct kbasep_pm_metrics *diff)
{
	struct kbasep_pm_metrics now;

	board_kbase_query_metrics();
	now.time_busy = READ_ONCE(board_kbase_gpu.time_busy);
	now.time_idle = READ_ONCE(board_kbase_gpu.time_idle);
	diff->time_busy = now.time_busy - last->time_busy;
	diff->time_idle = now.time_idle - last->time_idle;
	*last = now;
}

#endif
