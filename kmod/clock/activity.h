/* SPDX-License-Identifier: GPL-2.0-only */
/* How much of a clock's time it was at work: enabled, or with a CPU out of idle. */
#ifndef SOCSTAT_CLOCK_ACTIVITY_H
#define SOCSTAT_CLOCK_ACTIVITY_H

#include "socstat/rate_times.h"

/**
 * struct socstat_activity - goes beside a struct socstat_rate_times
 * @known: @users is to be believed
 * @users: a policy's CPUs that are out of idle; 1 for a clk that is enabled
 * @observed_ns: time for which it was @known
 * @buckets: as the socstat_rate_times's. active_ns is time with any user, and busy_ns is
 *	that time summed over the users.
 */
struct socstat_activity {
	bool known;
	u32 users;
	u64 observed_ns;
	struct {
		u64 active_ns, busy_ns;
	} buckets[SOCSTAT_BUCKETS];
};

/* The socstat_rate_times has just charged @ns to @bucket. */
static inline void socstat_activity_charge(struct socstat_activity *activity, u32 bucket,
					   u64 ns)
{
	if (!activity->known)
		return;
	activity->observed_ns += ns;
	if (!activity->users)
		return;
	activity->buckets[bucket].active_ns += ns;
	activity->buckets[bucket].busy_ns += ns * activity->users;
}

#endif
