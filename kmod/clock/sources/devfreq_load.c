// SPDX-License-Identifier: GPL-2.0-only
/*
 * Asking the driver would take the governor's window away, so only its last answer is read. That
 * is done when a rate is chosen, which is under the device's lock, and only if the asking worked.
 * But a governor may choose without asking, and then the answer is stale. So it counts only once
 * the event of a poll has followed.
 *
 * Each driver has units of its own, so only the ratio is used, over our own time.
 */
#include <linux/math64.h>

#include "clock/sources/devfreq_load.h"
#include "compat/gki.h"
#include "compat/trace_events.h"
#include "core/tracepoint.h"

#define PART_BITS 16

static bool is_attached;

/* Hold the clock's lock. NULL if there was no memory. */
static struct socstat_polled_load *load_of(struct socstat_clock *clock)
{
	return clock->scaling.limits.causes ? &clock->scaling.limits.causes->load : NULL;
}

static void restart(struct socstat_polled_load *load)
{
	load->noted_ns = 0;
	load->has_answer = false;
	load->pending_ns = 0;
	load->pending_busy_ns = 0;
}

void socstat_devfreq_load_note(struct socstat_clock *clock, struct devfreq *devfreq)
{
	const struct devfreq_dev_status *status = &devfreq->last_status;
	u64 suspended_ns = socstat_pm_runtime_suspended_time(devfreq->dev.parent);
	/* A driver's window leaves out the time for which its device was suspended. */
	u64 now = socstat_awake_ns() - suspended_ns;
	u64 busy = min(status->busy_time, status->total_time), total = status->total_time;
	struct socstat_polled_load *load;
	unsigned long flags;
	u64 ns;

	raw_spin_lock_irqsave(&clock->lock, flags);
	load = load_of(clock);
	if (load) {
		ns = load->noted_ns && now > load->noted_ns ? now - load->noted_ns : 0;
		/* A resume restarts that window, so the bursts before it were never told. */
		if (suspended_ns != load->suspended_ns)
			ns = min(ns, (u64)devfreq->profile->polling_ms * NSEC_PER_MSEC);
		load->suspended_ns = suspended_ns;
		/* Rockchip's NPU driver measures nothing, and always says 1 of 1. */
		if (total > 1) {
			load->pending_ns += ns;
			load->pending_busy_ns +=
				mul_u64_u32_shr(ns, div64_u64(busy << PART_BITS, total), PART_BITS);
		}
		load->noted_ns = now;
		load->has_answer = true;
	}
	raw_spin_unlock_irqrestore(&clock->lock, flags);
}

void socstat_devfreq_load_restart(struct socstat_clock *clock)
{
	unsigned long flags;

	raw_spin_lock_irqsave(&clock->lock, flags);
	if (load_of(clock))
		restart(load_of(clock));
	raw_spin_unlock_irqrestore(&clock->lock, flags);
}

/* Fires after each poll, even one that failed. */
static void on_poll(void *data, struct devfreq *devfreq)
{
	struct socstat_clock *clock = socstat_clock_find(SOCSTAT_DEVFREQ, dev_name(&devfreq->dev));
	struct socstat_polled_load *load;
	unsigned long flags;
	u64 noted_ns;

	if (!clock)
		return;
	raw_spin_lock_irqsave(&clock->lock, flags);
	load = load_of(clock);
	if (load) {
		load->observed_ns += load->pending_ns;
		load->busy_ns += load->pending_busy_ns;
		noted_ns = load->has_answer ? load->noted_ns : 0;
		restart(load);
		load->noted_ns = noted_ns;
	}
	raw_spin_unlock_irqrestore(&clock->lock, flags);
}

void socstat_devfreq_load_start(void)
{
	is_attached = !socstat_tracepoint_attach(devfreq_monitor, on_poll);
}

void socstat_devfreq_load_stop(void)
{
	if (is_attached)
		socstat_tracepoint_detach(devfreq_monitor, on_poll);
}
