/* SPDX-License-Identifier: GPL-2.0-only */
/* The time that a clock was active: a clk enabled, or a policy with a CPU not idle. */
#ifndef SOCSTAT_CLOCK_ACTIVITY_H
#define SOCSTAT_CLOCK_ACTIVITY_H

#include "socstat/rate_times.h"

/**
 * struct socstat_activity - one clock's active time
 * @known: @users is valid
 * @users: how many of a policy's CPUs are not idle; 1 for a clk that is enabled
 * @observed_ns: time for which @known was set
 * @sums: the cycles in active and in busy time, by enum socstat_sum
 * @buckets: numbered as in the clock's struct socstat_rate_times. active_ns is the
 *	time with at least one user, and busy_ns is that time summed over the users.
 */
struct socstat_activity {
	bool known;
	u32 users;
	u64 observed_ns;
	struct {
		struct socstat_cycles active, busy;
	} sums[SOCSTAT_SUMS];
	struct {
		u64 active_ns, busy_ns;
	} buckets[SOCSTAT_BUCKETS];
};

/* Call this when @ns has been charged to the open bucket of @times. */
static inline void socstat_activity_charge(struct socstat_activity *activity,
					   const struct socstat_rate_times *times, u64 ns)
{
	enum socstat_sum sum = socstat_rate_times_open_sum(times);

	if (!activity->known)
		return;
	activity->observed_ns += ns;
	if (!activity->users)
		return;
	activity->buckets[times->open].active_ns += ns;
	activity->buckets[times->open].busy_ns += ns * activity->users;
	if (sum == SOCSTAT_SUMS)
		return;
	socstat_cycles_add(&activity->sums[sum].active, times->rate, ns);
	socstat_cycles_add(&activity->sums[sum].busy, times->rate, ns * activity->users);
}

#endif
