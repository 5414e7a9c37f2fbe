/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Pairs the events of one engine's jobs. A queue is what the scheduler calls an entity.
 * Its jobs share a fence context, and are handed to the driver in order.
 */
#ifndef SOCSTAT_ENGINE_QUEUES_H
#define SOCSTAT_ENGINE_QUEUES_H

#include "engine/busy.h"

struct dma_fence;
struct drm_gpu_scheduler;
struct socstat_queues;

/*
 * Only schedulers whose names start with @ring are counted. With NULL all are, but those whose work
 * the CPU does, and @definition becomes "queued" if one hands over several jobs at once. Both
 * functions may sleep. The first returns NULL without memory. No probe may run in the second.
 */
struct socstat_queues *socstat_queues_create(struct socstat_busy *busy,
					     const char *ring, const char *definition);
void socstat_queues_destroy(struct socstat_queues *queues);

/* For the probes. @fence is the job's "finished" fence. */
void socstat_job_submitted(struct socstat_queues *queues, const struct dma_fence *fence,
			   const struct drm_gpu_scheduler *sched);
void socstat_job_started(struct socstat_queues *queues, const struct dma_fence *fence,
			 const struct drm_gpu_scheduler *sched);
void socstat_job_done(struct socstat_queues *queues, const struct dma_fence *fence);

/* A job that signals without being done was cancelled. Returns whether @queues knows its queue. */
bool socstat_job_signalled(struct socstat_queues *queues, const struct dma_fence *fence);

/* Ends the jobs that will never be done. Call it before a read. */
void socstat_queues_check(struct socstat_queues *queues);

#endif
