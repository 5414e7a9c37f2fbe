// SPDX-License-Identifier: GPL-2.0-only
#include "subjects/clock/clock.h"

/* A policy's rates are rounded to kHz, and a PLL only comes close to them. */
#define RATE_TOLERANCE 0.001
/* The two are told of a change, and are read, at slightly different moments. */
#define TIME_TOLERANCE 0.01

/* A clk's first event is no transition, so it may have one less. */
static bool changed_as_often(const struct clock *clock, const struct clock *leader)
{
	const double changes = as_double(leader->transitions);

	return fabs(as_double(clock->transitions) - changes) <= 1 + TIME_TOLERANCE * changes;
}

static double ns_near(const struct clock *clock, double hertz)
{
	double ns = 0;

	foreach(const struct rate *, rate, &clock->rates)
		if (fabs((double)rate->rate - hertz) <= RATE_TOLERANCE * hertz)
			ns += (double)rate->residency_ns.value;
	return ns;
}

/*
 * Whether @leader was at each rate of @clock, divided by @factor, for as long. It
 * may have been there for longer, since a clk counts only from its first change.
 */
static bool has_same_rates(const struct clock *clock, const struct clock *leader, double factor)
{
	double total_ns = 0, excess_ns = 0;

	foreach(const struct rate *, rate, &clock->rates) {
		const double ns = (double)rate->residency_ns.value;
		const double theirs = ns > 0 ? ns_near(leader, (double)rate->rate / factor) : 0;

		total_ns += ns;
		excess_ns += ns > theirs ? ns - theirs : 0;
	}
	return excess_ns < TIME_TOLERANCE * total_ns;
}

static bool follows(const struct clock *clock, const struct clock *leader)
{
	if (!clock)
		return !leader->transitions.value;
	if (!changed_as_often(clock, leader))
		return false;
	/* There may be a divider between them. Any two steady clocks would look like that. */
	return has_same_rates(clock, leader, 1) ||
	       (clock->transitions.value > 1 && clock->rate.value && leader->rate.value &&
		has_same_rates(clock, leader, as_double(clock->rate) / as_double(leader->rate)));
}

/* The policies and the devices are next to each other in the order of sources. */
static size_t first_governed(const struct set *clocks)
{
	size_t at;

	set_locate(clocks, object_compare, &clock_kind,
		   &(struct clock){ .source = "cpufreq", .name = "" }, &at);
	return at;
}

#define for_each_governed(at, clocks)            \
	for (size_t at = first_governed(clocks); \
	     (at) < (clocks)->count && clock_is_governed((clocks)->items[at]); (at)++)

const struct clock *clock_leader_in(const struct model *model, const struct clock *clock)
{
	const struct set *clocks = kind_objects(&clock_kind, model);

	/* Two clocks that never changed prove nothing by having one rate. */
	if (clock_is_governed(clock) || !clock->transitions.value)
		return NULL;
	for_each_governed(at, clocks)
		if (follows(clock, clocks->items[at]))
			return clocks->items[at];
	return NULL;
}

const char *clock_leader(const struct subject *const twins[2], const struct model models[2],
			 struct pool *pool)
{
	const struct clock *const a = twins[0] ? twins[0]->object : NULL;
	const struct clock *const b = twins[1] ? twins[1]->object : NULL;
	const struct set *clocks = kind_objects(&clock_kind, &models[0]);
	const struct clock *either = a ? a : b;

	if (!either || clock_is_governed(either))
		return NULL;
	for_each_governed(at, clocks) {
		const struct clock *leader = clocks->items[at], *twin;

		if (!follows(a, leader))
			continue;
		twin = model_clock(&models[1], leader->source, leader->name);
		/* A clock that only one model has must have changed, to prove anything. */
		if (twin && follows(b, twin) &&
		    ((a && b) || leader->transitions.value || twin->transitions.value))
			return pool_join(pool, leader->source, "/", leader->name);
	}
	return NULL;
}
