/* SPDX-License-Identifier: GPL-2.0-only */
/* How long a policy or a device was held within less than its whole range. */
#ifndef SOCSTAT_CLOCK_LIMITS_H
#define SOCSTAT_CLOCK_LIMITS_H

#include "socstat/rate_times.h"

/**
 * struct socstat_range - the rates that a clock may take, in Hz
 * @bottom: the lowest that it has
 * @top: the highest that it has; 0 if the range is not known
 * @floor: the lowest that it is allowed
 * @limit: the highest that it is allowed
 */
struct socstat_range {
	u64 bottom, top;
	u64 floor, limit;
};

struct socstat_limits {
	struct socstat_range range;
	u64 capped_ns, at_limit_ns;
	u64 floored_ns, at_floor_ns;
};

/*
 * Make a range from a table and the bounds that were asked for, which may lie
 * between two of its rates or outside it. Start with SOCSTAT_EMPTY_RANGE, add
 * each rate in any order, and close it.
 */
#define SOCSTAT_EMPTY_RANGE ((struct socstat_range){ .bottom = U64_MAX, .floor = U64_MAX })

static inline void socstat_range_add(struct socstat_range *range, u64 rate, u64 asked_floor,
				     u64 asked_limit)
{
	if (rate < range->bottom)
		range->bottom = rate;
	if (rate > range->top)
		range->top = rate;
	if (rate >= asked_floor && rate < range->floor)
		range->floor = rate;
	if (rate <= asked_limit && rate > range->limit)
		range->limit = rate;
}

/* Where the two conflict the limit wins, in cpufreq and in devfreq. */
static inline void socstat_range_close(struct socstat_range *range)
{
	if (range->limit < range->bottom)
		range->limit = range->bottom;
	if (range->floor > range->limit)
		range->floor = range->limit;
}

/* The last @ns were spent at @rate, which may be unknown. */
static inline void socstat_limits_charge(struct socstat_limits *limits, u64 rate, u64 ns)
{
	const struct socstat_range *range = &limits->range;

	if (range->limit < range->top) {
		limits->capped_ns += ns;
		/* A new limit takes a moment to bring the rate down. */
		if (rate >= range->limit && rate != SOCSTAT_RATE_UNKNOWN)
			limits->at_limit_ns += ns;
	}
	if (range->floor > range->bottom) {
		limits->floored_ns += ns;
		if (rate <= range->floor)
			limits->at_floor_ns += ns;
	}
}

#endif
