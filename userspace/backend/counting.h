/* SPDX-License-Identifier: GPL-2.0-only */
/* The module's parameters, for when the reader counts in its place. */
#ifndef SOCSTAT_RESIDENCY_COUNTING_H
#define SOCSTAT_RESIDENCY_COUNTING_H

#include "metrics/families.h"

/* Starts zeroed. */
struct counting {
	struct selection filter;
	const char *max_clocks;
	const char *vendor_unit;
};

/* clang-format off */
#define COUNTING_FLAGS(counting)					\
	{ "clock.include", "GLOB",					\
	  "Count only clocks whose NAME or SOURCE/NAME matches. Repeatable.\n" \
	  "      The --clock options stand for the module's parameters, without it.", \
	  .words = &(counting)->filter.include },			\
	{ "clock.exclude", "GLOB", "Count no clock that matches. Repeatable.", \
	  .words = &(counting)->filter.exclude },			\
	{ "clock.max", "N",						\
	  "Count at most N clocks. The default is 512, or 4096 for a trace.", \
	  .text = &(counting)->max_clocks },				\
	{ "clock.vendor-unit", "UNIT",					\
	  "Of clock_set_rate's values: hz, khz, mhz, or raw to keep them as sent.", \
	  .text = &(counting)->vendor_unit }
/* clang-format on */

static inline bool counting_is_given(const struct counting *counting)
{
	return counting->filter.include.count ||
	       counting->filter.exclude.count || counting->max_clocks ||
	       counting->vendor_unit;
}

#endif
