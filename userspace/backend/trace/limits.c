// SPDX-License-Identifier: GPL-2.0-only
#include "backend/trace/clocks.h"

static void charge_bound(struct traced_bound *bound, uint64_t ns, bool at_bound)
{
	const uint64_t at_bound_ns = at_bound ? ns : 0;

	bound->at_any_bound_ns += at_bound_ns;
	if (bound->rate == bound->extreme)
		return;
	bound->bounded_ns += ns;
	bound->at_bound_ns += at_bound_ns;
}

void limits_charge(struct traced_limits *limits, struct clock_entry *clock, uint64_t now)
{
	uint64_t ns, rate;

	if (!clock)
		return;
	socstat_rate_times_charge(&clock->times, now);
	ns = socstat_rate_times_total(&clock->times) - limits->charged_ns;
	limits->charged_ns += ns;
	if (!limits->known)
		return;
	rate = socstat_rate_times_rate(&clock->times);
	limits->known_ns += ns;
	charge_bound(&limits->limit, ns,
		     rate >= limits->limit.rate && rate != SOCSTAT_RATE_UNKNOWN);
	charge_bound(&limits->floor, ns, rate <= limits->floor.rate);
}

static void move_extreme(struct traced_bound *bound, uint64_t rate, uint64_t known_ns)
{
	bound->extreme = rate;
	bound->bounded_ns = known_ns;
	bound->at_bound_ns = bound->at_any_bound_ns;
}

void limits_see_rate(struct traced_limits *limits, uint64_t rate)
{
	if (rate > limits->limit.extreme)
		move_extreme(&limits->limit, rate, limits->known_ns);
	if (rate && (rate < limits->floor.extreme || !limits->floor.extreme))
		move_extreme(&limits->floor, rate, limits->known_ns);
}

void limits_set(struct traced_limits *limits, uint64_t floor, uint64_t limit)
{
	limits_see_rate(limits, floor);
	limits_see_rate(limits, limit);
	limits->floor.rate = floor;
	limits->limit.rate = limit;
	limits->seen = true;
	limits->known = floor && limit;
}

void limits_fill(const struct traced_limits *limits, struct clock *clock)
{
	clock->top_rate = known(limits->limit.extreme);
	if (limits->known) {
		clock->limit = known(limits->limit.rate);
		clock->floor = known(limits->floor.rate);
	}
	clock->capped_ns = known(limits->limit.bounded_ns);
	clock->at_limit_ns = known(limits->limit.at_bound_ns);
	clock->floored_ns = known(limits->floor.bounded_ns);
	clock->at_floor_ns = known(limits->floor.at_bound_ns);
}
