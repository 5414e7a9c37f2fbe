/* SPDX-License-Identifier: GPL-2.0-only */
/* The time that a clock was active: a clk enabled, or a policy with a CPU not idle. */
#ifndef SOCSTAT_CLOCK_ACTIVITY_H
#define SOCSTAT_CLOCK_ACTIVITY_H

#include "socstat/rate_times.h"

/* In one bucket: the time with at least one user, and that time summed over the users. */
struct socstat_active_time {
	u64 active_ns, busy_ns;
};

/**
 * struct socstat_activity - one clock's active time
 * @known: @users is valid
 * @users: how many of a policy's CPUs are not idle; 1 for a clk that is enabled
 * @was_enabled: a clk has had an event that turned it on
 * @was_disabled: or off
 * @changed_ns: what @observed_ns was when a clk's state last changed, or became known
 * @pending: the time from the clock's last charge to the last change of @users. The
 *	next charge moves it to a bucket, so that such a change needs no charge.
 * @observed_ns: time for which @known was set
 * @sums: the cycles in active and in busy time, by enum socstat_sum
 * @buckets: numbered as in the clock's struct socstat_rate_times, and at least as many
 */
struct socstat_activity {
	bool known, was_enabled, was_disabled;
	u32 users;
	u64 changed_ns;
	struct {
		u64 ns, active_ns, busy_ns;
	} pending;
	u64 observed_ns;
	struct {
		struct socstat_cycles active, busy;
	} sums[SOCSTAT_SUMS];
	struct socstat_active_time *buckets;
};

/* All time before this is charged or pending. It is U64_MAX while @times is paused. */
static inline u64 socstat_activity_since(const struct socstat_activity *activity,
					 const struct socstat_rate_times *times)
{
	return times->since + activity->pending.ns;
}

static __always_inline void socstat_activity_add_pending(struct socstat_activity *activity, u64 ns)
{
	activity->pending.ns += ns;
	if (!activity->users)
		return;
	activity->pending.active_ns += ns;
	activity->pending.busy_ns += ns * activity->users;
}

/* From @now the clock has @users. A change of @known needs a charge instead. */
static __always_inline void socstat_activity_set_users(struct socstat_activity *activity,
						       const struct socstat_rate_times *times,
						       u64 now, u32 users)
{
	u64 since = socstat_activity_since(activity, times);

	if (now > since)
		socstat_activity_add_pending(activity, now - since);
	activity->users = users;
}

/* The inventory has learnt a clk's state, which was not known. Charge the clock first. */
static inline void socstat_activity_found(struct socstat_activity *activity, bool enabled)
{
	activity->known = true;
	activity->users = enabled;
	activity->changed_ns = activity->observed_ns;
}

/*
 * Call this when @ns, which covers the pending time, has gone to the open bucket of @times.
 * Returns the active part of it, which means nothing unless the activity is known.
 */
static inline struct socstat_active_time
socstat_activity_charge(struct socstat_activity *activity, const struct socstat_rate_times *times,
			u64 ns)
{
	enum socstat_sum sum = socstat_rate_times_open_sum(times);
	struct socstat_active_time time;

	socstat_activity_add_pending(activity, ns - activity->pending.ns);
	time.active_ns = activity->pending.active_ns;
	time.busy_ns = activity->pending.busy_ns;
	memset(&activity->pending, 0, sizeof(activity->pending));
	if (!activity->known)
		return time;
	activity->observed_ns += ns;
	activity->buckets[times->open].active_ns += time.active_ns;
	activity->buckets[times->open].busy_ns += time.busy_ns;
	if (sum != SOCSTAT_SUMS) {
		socstat_cycles_add(&activity->sums[sum].active, times->rate, time.active_ns);
		socstat_cycles_add(&activity->sums[sum].busy, times->rate, time.busy_ns);
	}
	return time;
}

#endif
