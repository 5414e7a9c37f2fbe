// SPDX-License-Identifier: GPL-2.0-only
#include <linux/sort.h>

#include "clock/reading.h"

static void read_rate_times(struct socstat_reading *reading, const struct socstat_rate_times *times)
{
	const struct socstat_bucket *rates = &times->buckets[SOCSTAT_BUCKET_FIRST_RATE];
	unsigned int i;

	reading->rate = socstat_rate_times_rate(times);
	reading->transitions = times->transitions;
	reading->total_ns = socstat_rate_times_total(times);
	reading->other_ns = times->buckets[SOCSTAT_BUCKET_OTHER].ns;
	reading->unknown_ns = times->buckets[SOCSTAT_BUCKET_UNKNOWN].ns;
	reading->rate_count = times->end - SOCSTAT_BUCKET_FIRST_RATE;
	for (i = 0; i < reading->rate_count; i++) {
		reading->rates[i].rate = rates[i].rate;
		reading->rates[i].ns = rates[i].ns;
	}
}

static void read_limits(struct socstat_reading *reading, const struct socstat_limits *limits)
{
	if (limits->range.top) {
		reading->top_rate = limits->range.top;
		reading->limit = limits->range.limit;
		reading->floor = limits->range.floor;
	}
	reading->capped_ns = limits->capped_ns;
	reading->at_limit_ns = limits->at_limit_ns;
	reading->floored_ns = limits->floored_ns;
	reading->at_floor_ns = limits->at_floor_ns;
}

static void read_activity(struct socstat_reading *reading,
			  const struct socstat_activity *activity)
{
	unsigned int i, bucket;

	/* Until the state has been seen, zero would say that it was never active. */
	if (!activity->known && !activity->observed_ns)
		return;
	if (activity->known)
		reading->active = activity->users > 0;
	reading->observed_ns = activity->observed_ns;
	reading->active_ns = 0;
	reading->busy_ns = 0;
	for (bucket = 0; bucket < SOCSTAT_BUCKETS; bucket++) {
		reading->active_ns += activity->buckets[bucket].active_ns;
		reading->busy_ns += activity->buckets[bucket].busy_ns;
	}
	for (i = 0; i < reading->rate_count; i++) {
		bucket = SOCSTAT_BUCKET_FIRST_RATE + i;
		reading->rates[i].active_ns = activity->buckets[bucket].active_ns;
		reading->rates[i].busy_ns = activity->buckets[bucket].busy_ns;
	}
}

static int compare_rates(const void *left, const void *right)
{
	const struct socstat_rate_reading *a = left, *b = right;

	return (a->rate > b->rate) - (a->rate < b->rate);
}

void socstat_clock_read(struct socstat_clock *clock, struct socstat_reading *reading)
{
	void (*refresh)(struct socstat_clock *clock) = READ_ONCE(clock->refresh);
	unsigned long flags;

	BUILD_BUG_ON(SOCSTAT_UNKNOWN != U64_MAX);
	memset(reading, 0xff, sizeof(*reading));
	if (refresh)
		refresh(clock);

	raw_spin_lock_irqsave(&clock->lock, flags);
	socstat_clock_charge(clock);
	read_rate_times(reading, &clock->times);
	reading->runtime_suspended_ns = clock->runtime_suspended_ns;
	if (socstat_clock_has_limits(clock) && !READ_ONCE(clock->limits_unknown))
		read_limits(reading, &clock->limits);
	if (clock->activity)
		read_activity(reading, clock->activity);
	raw_spin_unlock_irqrestore(&clock->lock, flags);

	sort(reading->rates, reading->rate_count, sizeof(reading->rates[0]), compare_rates, NULL);
}
