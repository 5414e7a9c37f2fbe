/* SPDX-License-Identifier: GPL-2.0-only */
/* Work that a probe can queue. A probe may hold a runqueue's lock, and so can't wake a worker. */
#ifndef SOCSTAT_PROBE_WORK_H
#define SOCSTAT_PROBE_WORK_H

#include <linux/irq_work.h>
#include <linux/workqueue.h>

struct socstat_probe_work {
	struct irq_work irq_work;
	struct work_struct work;
};

static inline void socstat_probe_work_schedule(struct irq_work *irq_work)
{
	schedule_work(&container_of(irq_work, struct socstat_probe_work, irq_work)->work);
}

/* A macro, so that each work has its own class in lockdep. */
#define socstat_probe_work_init(probe_work, function)					\
	do {										\
		struct socstat_probe_work *__new = (probe_work);			\
											\
		init_irq_work(&__new->irq_work, socstat_probe_work_schedule);		\
		INIT_WORK(&__new->work, function);					\
	} while (0)

/* May be called in any context. */
static inline void socstat_probe_work_queue(struct socstat_probe_work *probe_work)
{
	irq_work_queue(&probe_work->irq_work);
}

/* Run it, and wait for it. */
static inline void socstat_probe_work_run(struct socstat_probe_work *probe_work)
{
	schedule_work(&probe_work->work);
	flush_work(&probe_work->work);
}

/* Nothing may queue it any more. The irq_work queues the work, so wait for that first. */
static inline void socstat_probe_work_cancel(struct socstat_probe_work *probe_work)
{
	irq_work_sync(&probe_work->irq_work);
	cancel_work_sync(&probe_work->work);
}

#endif
