/* SPDX-License-Identifier: GPL-2.0-only */
/* What wakes the CPUs, what keeps them from deep idle, and what wakes the system. */
#ifndef SOCSTAT_WAKEUP_WAKEUP_H
#define SOCSTAT_WAKEUP_WAKEUP_H

#include "core/source.h"
#include "core/tally.h"

/**
 * struct socstat_wakeup_count - one of those three, each with a tally of its own
 * @source: its start method first asks socstat_require_wakeups()
 * @pool: the tally's rows
 * @tally: the totals
 * @flush: optional. Adds to the tally what its probes have counted so far. May sleep.
 * @on_symbols: optional. Takes each event of core/symbol.h.
 * @write: writes a row as a record, with a struct socstat_writer as the context
 */
struct socstat_wakeup_count {
	struct socstat_source source;
	struct socstat_tally_pool pool;
	struct socstat_tally tally;
	void (*flush)(void);
	void (*on_symbols)(unsigned long event);
	socstat_visit_row *write;
};

extern struct socstat_wakeup_count socstat_cpu_wakes, socstat_cpu_latency, socstat_resumes;

/* Returns 0, or -ECANCELED if the parameter is off. */
int socstat_require_wakeups(struct socstat_source *source);

int socstat_cpu_wakes_init(void);
void socstat_cpu_wakes_exit(void);

/* The time awake for which wake-ups have been counted. */
u64 socstat_wakeups_observed_ns(void);

#endif
