/* SPDX-License-Identifier: GPL-2.0-only */
/* The module's parameters, for when the reader counts in its place. */
#ifndef SOCSTAT_RESIDENCY_COUNTING_H
#define SOCSTAT_RESIDENCY_COUNTING_H

#include "model/selection.h"

/* Starts zeroed. */
struct counting {
	struct clock_filter filter;
	const char *max_clocks;
	const char *vendor_unit;
};

static inline bool counting_is_given(const struct counting *counting)
{
	return counting->filter.include.count || counting->filter.exclude.count ||
	       counting->max_clocks || counting->vendor_unit;
}

#endif
