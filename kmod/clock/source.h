/* SPDX-License-Identifier: GPL-2.0-only */
/* The sources that feed the table of clocks. */
#ifndef SOCSTAT_CLOCK_SOURCE_H
#define SOCSTAT_CLOCK_SOURCE_H

#include "clock/clock.h"
#include "core/source.h"
#include "core/switch.h"

extern struct socstat_source socstat_clk_source;
extern struct socstat_source socstat_cpufreq_source;
extern struct socstat_source socstat_devfreq_source;
extern struct socstat_source socstat_device_tree_source;
extern struct socstat_source socstat_filter_source;
extern struct socstat_source socstat_gate_source;
extern struct socstat_source socstat_idle_source;
extern struct socstat_source socstat_inventory_source;
extern struct socstat_source socstat_qos_source;
extern struct socstat_source socstat_suspend_source;
extern struct socstat_source socstat_throttle_source;
extern struct socstat_source socstat_power_source;
extern struct socstat_source socstat_vendor_source;

/* Set the status to "working". The reason is @method, and the counts of @clock_class. */
void socstat_report_working(struct socstat_source *source, enum socstat_clock_class clock_class,
			    const char *method);

extern struct socstat_switch socstat_activity_switch, socstat_owners_switch;

/* For the start method of a source of activity: 0, or -ECANCELED if that is turned off. */
int socstat_require_activity(struct socstat_source *source);

/* Returns -EINVAL if the vendor_unit parameter is wrong. */
int socstat_vendor_check_unit(void);

/* Time in system suspend since the module was loaded. */
u64 socstat_suspended_ns(void);

/* The rest of the time since then. This can be called in any context. */
u64 socstat_session_awake_ns(void);

#endif
