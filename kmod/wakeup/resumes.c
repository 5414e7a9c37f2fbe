// SPDX-License-Identifier: GPL-2.0-only
/*
 * What ended each system suspend. A wake-up interrupt is armed for the sleep. When it arrives, the
 * kernel disarms it and leaves it disabled until the devices' interrupts are resumed. So just
 * before that, those in this state are the ones that have fired. Their order can't be told.
 */
#include <linux/interrupt.h>
#include <linux/irq.h>
#include <trace/events/power.h>

#include "compat/irq.h"
#include "core/tracepoint.h"
#include "core/writer.h"
#include "socstat/wakeup_fields.h"
#include "wakeup/wakeup.h"

#define NAME_SIZE 64

/* Only the task that suspends the system uses it. */
static bool has_slept;

static void add_if_fired(char names[NAME_SIZE], struct irq_data *data)
{
	struct irq_desc *desc = irq_data_to_desc(data);
	unsigned long flags;

	raw_spin_lock_irqsave(&desc->lock, flags);
	/* A chained interrupt is never armed, and its action has no name. */
	if (!irqd_is_wakeup_armed(data) && irqd_irq_disabled(data) && desc->action &&
	    desc->action->name && !(desc->action->flags & IRQF_NO_SUSPEND)) {
		if (*names)
			strlcat(names, "+", NAME_SIZE);
		strlcat(names, desc->action->name, NAME_SIZE);
	}
	raw_spin_unlock_irqrestore(&desc->lock, flags);
}

static void count_resume(void)
{
	char names[NAME_SIZE] = "";
	struct irq_data *data;
	unsigned int irq;

	/* A descriptor is freed after a grace period. */
	rcu_read_lock();
	for (irq = 0; irq < socstat_nr_irqs(); irq++) {
		data = irq_get_irq_data(irq);
		if (data && irqd_is_wakeup_set(data))
			add_if_fired(names, data);
	}
	rcu_read_unlock();
	socstat_tally_add(&socstat_resumes.pool, &socstat_resumes.tally, *names ? names : "unknown",
			  0, 1);
}

static void on_suspend_resume(void *data, const char *action, int value, bool start)
{
	if (!strcmp(action, "machine_suspend")) {
		has_slept = true;
	} else if (has_slept && !strcmp(action, "dpm_resume_noirq")) {
		has_slept = false;
		count_resume();
	}
}

static int start(void)
{
	struct socstat_source *source = &socstat_resumes.source;

	socstat_set_status(source, SOCSTAT_WORKING, "suspend_resume tracepoint");
	return socstat_require_wakeups(source) ?:
	       socstat_tracepoint_attach(suspend_resume, on_suspend_resume);
}

static void stop(void)
{
	socstat_tracepoint_detach(suspend_resume, on_suspend_resume);
}

struct resume_reading {
	SOCSTAT_RESUME_FIELDS(SOCSTAT_FIELD_MEMBER)
};

SOCSTAT_DEFINE_WRITER(resume, struct resume_reading, SOCSTAT_RESUME_FIELDS)

static void write_row(const struct socstat_tally_reading *row, void *writer)
{
	const struct resume_reading reading = {
		.cause = row->name,
		.since_ns = socstat_known(row->since_ns),
		.resumes = socstat_known(row->total),
	};

	write_resume(writer, &reading);
}

struct socstat_wakeup_count socstat_resumes = {
	.source = {
		.name = "resumes",
		.needs = "the suspend_resume tracepoint (CONFIG_TRACING)",
		.start = start,
		.stop = stop,
	},
	.pool = { .name_size = NAME_SIZE, .rows_max = 32 },
	.write = write_row,
};
