/* SPDX-License-Identifier: GPL-2.0-only */
/* Hears the jobs of every driver that uses the kernel's GPU scheduler. */
#ifndef SOCSTAT_ENGINE_JOBS_H
#define SOCSTAT_ENGINE_JOBS_H

#include "engine/queues.h"

struct device;

/**
 * struct socstat_followed - a device whose jobs are counted
 * @node: in the list that the probes read
 * @dev: only ever compared
 * @name: optional. If nothing tells when the device goes, this tells a later one at its address.
 * @queues: takes the jobs' events
 */
struct socstat_followed {
	struct list_head node;
	const struct device *dev;
	const char *name;
	struct socstat_queues *queues;
};

/**
 * struct socstat_jobs_events - what the probes ask of whoever starts them
 * @scheduler_comes: its tracepoints are about to be attached. May sleep.
 * @new_device: from a probe, for a job of a device that nobody follows. May return NULL.
 */
struct socstat_jobs_events {
	void (*scheduler_comes)(void);
	struct socstat_followed *(*new_device)(const struct device *dev);
};

int socstat_jobs_start(const struct socstat_jobs_events *events);
void socstat_jobs_stop(void);

/* Whether the scheduler's tracepoints are there now. */
bool socstat_jobs_are_heard(void);

/* The first works in a probe. The second waits until no probe has it. */
void socstat_jobs_follow(struct socstat_followed *followed);
void socstat_jobs_leave(struct socstat_followed *followed);

/* Ends the jobs that will never be done. Call it before busy time is read. */
void socstat_jobs_check(void);

#endif
