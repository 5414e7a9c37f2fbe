/* SPDX-License-Identifier: GPL-2.0-only */
/* How long a policy or a device was held within less than its whole range. */
#ifndef SOCSTAT_CLOCK_LIMITS_H
#define SOCSTAT_CLOCK_LIMITS_H

#include "clock/activity.h"
#include "clock/owner.h"
#include "socstat/rate_times.h"

enum socstat_bound {
	SOCSTAT_LIMIT,
	SOCSTAT_FLOOR,
	SOCSTAT_BOUNDS,
};

/**
 * struct socstat_range - the rates that a clock may take, in Hz
 * @bottom: the lowest that it has
 * @top: the highest that it has; 0 if the range is not known
 * @floor: the lowest that it is allowed
 * @limit: the highest that it is allowed
 * @next_below: the highest that is under the floor
 * @next_above: the lowest that is over the limit
 * @slack: a rate this close to a bound is at it. With no table, a driver's rounding is not known.
 */
struct socstat_range {
	u64 bottom, top;
	u64 floor, limit;
	u64 next_below, next_above;
	u64 slack;
};

/* The first is for the time with none that is known, and the last for any that find no room. */
#define SOCSTAT_GOVERNORS 10
#define SOCSTAT_GOVERNOR_SIZE 16

/**
 * struct socstat_polled_load - a devfreq device's load
 * @observed_ns: the time that its governor's polls cover
 * @busy_ns: the part of that for which the driver said that it was busy
 * @pending_ns: to be added to @observed_ns, if a poll follows
 * @pending_busy_ns: likewise
 * @noted_ns: the device's time awake and powered, at the last answer; 0 if that doesn't count
 * @suspended_ns: the device's time in runtime suspend, at the last answer
 * @has_answer: there has been one since the last poll
 */
struct socstat_polled_load {
	u64 observed_ns, busy_ns;
	u64 pending_ns, pending_busy_ns;
	u64 noted_ns, suspended_ns;
	bool has_answer;
};

/**
 * struct socstat_causes - who set a clock's bounds, and where
 * @owners: who holds each bound now
 * @limit_count: how many of @limits are in use
 * @open_limit: the one that is being charged; SOCSTAT_RATES if it found no room
 * @reports_throttling: the hardware has told the kernel whether it throttles
 * @throttled_at_ns: when it last said that it does; 0 if it has said otherwise since
 * @throttled_ns: the time for which it did
 * @times_capped: how often the limit went below the top rate
 * @held_ns: capped time and floored time, by owner
 * @limit_cycles: the limit times the capped time, by owner
 * @loads: the capped time in which the clock's activity was known, and that activity, by owner
 * @other_limit_ns: capped time at limits that found no room in @limits
 * @limits: capped time at each limit
 * @load: of a devfreq device
 * @governor: the one of @governors that is being charged
 * @governors: the time under each. One that is free has no name.
 */
struct socstat_causes {
	u8 owners[SOCSTAT_BOUNDS];
	u8 limit_count, open_limit;
	bool reports_throttling;
	u64 throttled_at_ns, throttled_ns;
	u64 times_capped;
	u64 held_ns[SOCSTAT_BOUNDS][SOCSTAT_OWNERS];
	struct socstat_cycles limit_cycles[SOCSTAT_OWNERS];
	struct {
		u64 observed_ns;
		struct socstat_active_time time;
	} loads[SOCSTAT_OWNERS];
	u64 other_limit_ns;
	struct socstat_bucket limits[SOCSTAT_RATES];
	struct socstat_polled_load load;
	u8 governor;
	struct {
		char name[SOCSTAT_GOVERNOR_SIZE];
		u64 ns;
	} governors[SOCSTAT_GOVERNORS];
};

struct socstat_limits {
	struct socstat_range range;
	u64 capped_ns, at_limit_ns;
	u64 floored_ns, at_floor_ns;
	struct socstat_causes *causes; /* NULL until the clock's requests are watched */
};

/*
 * Make a range from a table and the bounds that were asked for, which may lie
 * between two of its rates or outside it. Start with SOCSTAT_EMPTY_RANGE, add
 * each rate in any order, and close it.
 */
#define SOCSTAT_EMPTY_RANGE \
	((struct socstat_range){ .bottom = U64_MAX, .floor = U64_MAX, .next_above = U64_MAX })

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
	if (rate < asked_floor && rate > range->next_below)
		range->next_below = rate;
	if (rate > asked_limit && rate < range->next_above)
		range->next_above = rate;
}

/* Where the two conflict the limit wins, in cpufreq and in devfreq. */
static inline void socstat_range_close(struct socstat_range *range)
{
	if (range->limit < range->bottom)
		range->limit = range->bottom;
	if (range->floor > range->limit)
		range->floor = range->limit;
}

/* Whether @bound keeps the clock from some of its rates. */
static inline bool socstat_range_is_narrowed(const struct socstat_range *range,
					     enum socstat_bound bound)
{
	if (bound == SOCSTAT_LIMIT)
		return range->limit < range->top;
	return range->top && range->floor > range->bottom;
}

/* Whether a request for @rate accounts for @bound. If not, something else narrowed it. */
static inline bool socstat_range_follows_from(const struct socstat_range *range,
					      enum socstat_bound bound, u64 rate)
{
	return bound == SOCSTAT_LIMIT ? rate < range->next_above : rate > range->next_below;
}

/* Call this once the time so far has been charged. */
static inline void socstat_limits_set(struct socstat_limits *limits,
				      const struct socstat_range *range)
{
	bool was_capped = socstat_range_is_narrowed(&limits->range, SOCSTAT_LIMIT);
	struct socstat_causes *causes = limits->causes;
	u8 i = 0;

	limits->range = *range;
	if (!causes || !socstat_range_is_narrowed(range, SOCSTAT_LIMIT))
		return;
	causes->times_capped += !was_capped;
	while (i < causes->limit_count && causes->limits[i].rate != range->limit)
		i++;
	if (i == causes->limit_count && i < SOCSTAT_RATES)
		causes->limits[causes->limit_count++].rate = range->limit;
	causes->open_limit = i;
}

static inline void socstat_causes_charge(struct socstat_causes *causes,
					 const struct socstat_range *range, u64 ns)
{
	causes->governors[causes->governor].ns += ns;
	if (range->floor > range->bottom)
		causes->held_ns[SOCSTAT_FLOOR][causes->owners[SOCSTAT_FLOOR]] += ns;
	if (range->limit >= range->top)
		return;
	causes->held_ns[SOCSTAT_LIMIT][causes->owners[SOCSTAT_LIMIT]] += ns;
	socstat_cycles_add(&causes->limit_cycles[causes->owners[SOCSTAT_LIMIT]], range->limit, ns);
	if (causes->open_limit < SOCSTAT_RATES)
		causes->limits[causes->open_limit].ns += ns;
	else
		causes->other_limit_ns += ns;
}

/* The last @ns were spent at @rate, which may be unknown. */
static inline void socstat_limits_charge(struct socstat_limits *limits, u64 rate, u64 ns)
{
	const struct socstat_range *range = &limits->range;

	if (range->limit < range->top) {
		limits->capped_ns += ns;
		/* A new limit takes a moment to bring the rate down. */
		if (rate != SOCSTAT_RATE_UNKNOWN && rate + range->slack >= range->limit)
			limits->at_limit_ns += ns;
	}
	if (range->floor > range->bottom) {
		limits->floored_ns += ns;
		if (rate <= range->floor + range->slack)
			limits->at_floor_ns += ns;
	}
	if (limits->causes)
		socstat_causes_charge(limits->causes, range, ns);
}

/* The clock had work for @time of the last @ns. */
static inline void socstat_limits_charge_load(struct socstat_limits *limits, u64 ns,
					      struct socstat_active_time time)
{
	struct socstat_causes *causes = limits->causes;
	u8 owner;

	if (!causes || limits->range.limit >= limits->range.top)
		return;
	owner = causes->owners[SOCSTAT_LIMIT];
	causes->loads[owner].observed_ns += ns;
	causes->loads[owner].time.active_ns += time.active_ns;
	causes->loads[owner].time.busy_ns += time.busy_ns;
}

#endif
