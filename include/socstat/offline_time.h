/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The part of a policy's time in which all of its CPUs were offline. It is
 * measured in the policy's total time, so it leaves out system suspend, and a
 * change of rate need not update it. Charge @times before each call.
 */
#ifndef SOCSTAT_OFFLINE_TIME_H
#define SOCSTAT_OFFLINE_TIME_H

#include "socstat/rate_times.h"

struct socstat_offline_time {
	bool offline;
	u64 earlier_ns; /* before the last change of @offline */
	u64 changed_at; /* the policy's total time at that change */
};

static inline u64 socstat_offline_ns(const struct socstat_offline_time *time,
				     const struct socstat_rate_times *times)
{
	if (!time->offline)
		return time->earlier_ns;
	return time->earlier_ns + socstat_rate_times_total(times) - time->changed_at;
}

static inline void socstat_offline_set(struct socstat_offline_time *time,
				       const struct socstat_rate_times *times, bool offline)
{
	time->earlier_ns = socstat_offline_ns(time, times);
	time->changed_at = socstat_rate_times_total(times);
	time->offline = offline;
}

#endif
