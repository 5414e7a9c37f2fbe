/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * A policy's capped and floored time, from a trace. A trace doesn't give the top
 * rate, so that is the highest limit or rate that the policy has shown so far.
 * When it rises, all the earlier time turns out to have been capped. The floor
 * and the lowest rate work in the same way.
 */
#ifndef SOCSTAT_TRACE_LIMITS_H
#define SOCSTAT_TRACE_LIMITS_H

#include "backend/clock_table.h"

/* The limit or the floor. */
struct traced_bound {
	uint64_t rate; /* the bound now */
	uint64_t extreme; /* the top rate, or the lowest; 0 before any is seen */
	uint64_t bounded_ns, at_bound_ns; /* while @rate was not at @extreme */
	uint64_t at_any_bound_ns; /* whether it was or not */
};

/* Starts zeroed. */
struct traced_limits {
	bool seen; /* there has been an event */
	bool known; /* and none can have been lost since */
	uint64_t charged_ns; /* the clock's total time at the last charge */
	uint64_t known_ns;
	struct traced_bound limit, floor;
};

/* Call this before the rate or the limits change. @clock may be NULL. */
void limits_charge(struct traced_limits *limits, struct clock_entry *clock, uint64_t now);

void limits_see_rate(struct traced_limits *limits, uint64_t rate);
void limits_set(struct traced_limits *limits, uint64_t floor, uint64_t limit);

void limits_fill(const struct traced_limits *limits, struct clock *clock);

#endif
