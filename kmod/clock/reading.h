/* SPDX-License-Identifier: GPL-2.0-only */
/* A clock at one moment, as the views show it. */
#ifndef SOCSTAT_CLOCK_READING_H
#define SOCSTAT_CLOCK_READING_H

#include "clock/clock.h"

struct socstat_rate_reading {
	u64 rate, ns;
	u64 active_ns, busy_ns;
};

/* The numbers are those of the sysfs files with the same names, or SOCSTAT_UNKNOWN. */
struct socstat_reading {
	u64 rate, transitions;
	u64 total_ns, other_ns, unknown_ns;
	u64 top_rate, limit, floor;
	u64 capped_ns, at_limit_ns, floored_ns, at_floor_ns;
	u64 runtime_suspended_ns;
	u64 active, observed_ns, active_ns, busy_ns;
	unsigned int rate_count;
	struct socstat_rate_reading rates[SOCSTAT_RATES]; /* in rising order */
};

static inline bool socstat_reading_has_activity(const struct socstat_reading *reading)
{
	return reading->observed_ns != SOCSTAT_UNKNOWN;
}

/* Charges the open interval. May sleep. */
void socstat_clock_read(struct socstat_clock *clock, struct socstat_reading *reading);

#endif
