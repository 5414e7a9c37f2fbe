/* SPDX-License-Identifier: GPL-2.0-only */
/* Work that a probe can queue. A probe may hold a runqueue's lock, and so can't wake a worker. */
#ifndef SOCSTAT_PROBE_WORK_H
#define SOCSTAT_PROBE_WORK_H

#include <linux/irq_work.h>
#include <linux/workqueue.h>

struct socstat_probe_work {
	struct irq_work irq_work;
	struct work_struct work;
	bool is_urgent;
};

/* For a caller that may wake a task. */
static inline void socstat_probe_work_schedule(struct socstat_probe_work *probe_work)
{
	if (probe_work->is_urgent)
		queue_work(system_highpri_wq, &probe_work->work);
	else
		schedule_work(&probe_work->work);
}

static inline void socstat_probe_work_interrupt(struct irq_work *irq_work)
{
	socstat_probe_work_schedule(container_of(irq_work, struct socstat_probe_work, irq_work));
}

/* Each file that calls this gets one class in lockdep. */
static inline void socstat_probe_work_init(struct socstat_probe_work *probe_work,
					   work_func_t function, bool is_urgent)
{
	init_irq_work(&probe_work->irq_work, socstat_probe_work_interrupt);
	INIT_WORK(&probe_work->work, function);
	probe_work->is_urgent = is_urgent;
}

/* May be called in any context. */
static inline void socstat_probe_work_queue(struct socstat_probe_work *probe_work)
{
	irq_work_queue(&probe_work->irq_work);
}

/* Run it, and wait for it. */
static inline void socstat_probe_work_run(struct socstat_probe_work *probe_work)
{
	socstat_probe_work_schedule(probe_work);
	flush_work(&probe_work->work);
}

/* Nothing may queue it any more. The irq_work queues the work, so wait for that first. */
static inline void socstat_probe_work_cancel(struct socstat_probe_work *probe_work)
{
	irq_work_sync(&probe_work->irq_work);
	cancel_work_sync(&probe_work->work);
}

#endif
