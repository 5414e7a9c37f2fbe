/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Pairs the events of one GPU's jobs. A queue is what the scheduler calls an entity.
 * Its jobs share a fence context, and are handed to the driver in order.
 */
#ifndef SOCSTAT_MALI_QUEUES_H
#define SOCSTAT_MALI_QUEUES_H

#include "mali/busy.h"

struct dma_fence;
struct drm_gpu_scheduler;
struct socstat_mali_queues;

/*
 * Only schedulers whose names start with @ring are counted. Both functions may sleep.
 * The first returns NULL if there is no memory. No probe may run in the second.
 */
struct socstat_mali_queues *socstat_mali_queues_create(struct socstat_mali_busy *busy,
						       const char *ring, const char *definition);
void socstat_mali_queues_destroy(struct socstat_mali_queues *queues);

/* For the probes. @fence is the job's "finished" fence. */
void socstat_mali_job_submitted(struct socstat_mali_queues *queues, const struct dma_fence *fence,
				const struct drm_gpu_scheduler *sched);
void socstat_mali_job_started(struct socstat_mali_queues *queues, const struct dma_fence *fence,
			      const struct drm_gpu_scheduler *sched);
void socstat_mali_job_done(struct socstat_mali_queues *queues, const struct dma_fence *fence);

/* Ends the jobs that will never be done. Call it before a read. */
void socstat_mali_queues_check(struct socstat_mali_queues *queues);

#endif
