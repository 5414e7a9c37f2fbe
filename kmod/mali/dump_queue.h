/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Dumps that a probe has copied, and that are not yet in the totals. Adding one up
 * takes too long to do with interrupts off. So a worker does that, several dumps
 * at a time, or sooner if a reader asks.
 */
#ifndef SOCSTAT_MALI_DUMP_QUEUE_H
#define SOCSTAT_MALI_DUMP_QUEUE_H

#include "mali/source.h"

struct socstat_dump_queue;

void socstat_dump_queues_init(void);

/* Call it once there is no queue, and no reader. */
void socstat_dump_queues_exit(void);

/* These three may sleep. The first returns NULL if there is no memory. */
struct socstat_dump_queue *socstat_dump_queue_create(struct socstat_mali_gpu *gpu,
						     enum socstat_mali_via via);

/* Adds what is left to the totals. No probe may use the queue any more. */
void socstat_dump_queue_destroy(struct socstat_dump_queue *queue);

/* Waits until the dumps of every queue are in the totals. */
void socstat_dump_queues_drain(void);

/* What socstat_mali_add_dump() returned for the last dump that was drained. */
int socstat_dump_queue_last_result(struct socstat_dump_queue *queue);

/* The rest are for probes, which serialize their calls. This one gives NULL if there is no room. */
void *socstat_dump_queue_next_buffer(struct socstat_dump_queue *queue);

/* That buffer now holds the counts between these two times. */
void socstat_dump_queue_push(struct socstat_dump_queue *queue, u64 start_ns, u64 end_ns);

void socstat_dump_queue_count_error(struct socstat_dump_queue *queue);

#endif
