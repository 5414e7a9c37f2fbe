/* SPDX-License-Identifier: GPL-2.0-only */
/* What feeds the table of clocks. */
#ifndef SOCSTAT_CLOCK_SOURCE_H
#define SOCSTAT_CLOCK_SOURCE_H

#include "clock/clock.h"
#include "core/status.h"

/**
 * struct socstat_clock_source - one way of hearing about clocks
 * @status: its line
 * @needs: what the kernel lacks, if @start returns -ENOENT or is NULL
 * @for_activity: it runs only if the activity parameter is set
 * @start: on failure, leaves nothing behind
 * @stop: called only after a @start that succeeded
 * @running: set once @start has succeeded
 */
struct socstat_clock_source {
	struct socstat_status status;
	const char *needs;
	bool for_activity;
	int (*start)(void);
	void (*stop)(void);
	bool running;
};

extern struct socstat_clock_source socstat_clk_source;
extern struct socstat_clock_source socstat_cpufreq_source;
extern struct socstat_clock_source socstat_devfreq_source;
extern struct socstat_clock_source socstat_device_tree_source;
extern struct socstat_clock_source socstat_gate_source;
extern struct socstat_clock_source socstat_idle_source;
extern struct socstat_clock_source socstat_suspend_source;
extern struct socstat_clock_source socstat_vendor_source;

/* Say "working", by @means, with the source's clocks and dropped events. */
void socstat_source_report(struct socstat_status *status, enum socstat_clock_class clock_class,
			   const char *means);

int socstat_vendor_check_unit(void);

/* Time asleep since load. May sleep. */
u64 socstat_suspended_ns(void);

#endif
