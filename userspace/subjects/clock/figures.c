// SPDX-License-Identifier: GPL-2.0-only
/* The figures of a clock. */
#include <ctype.h>

#include "subjects/cgroup.h"
#include "subjects/clock/clk.h"
#include "subjects/cpu/cpu.h"
#include "subjects/energy/energy.h"

/* How far off the delivered frequency may be, for want of the same window. */
#define DELIVERED_ERROR_MAX 0.02
/* Only a cycle counter that runs on in idle delivers that much of the top rate. */
#define PAST_TOP_RATE 1.1
/* Two totals cover the same time if they are this close. */
#define SAME_TIME 0.99
/* The part of the capped or the floored time whose rate may be unknown. */
#define BOUND_DOUBT_MAX 0.01

double clock_mean(const struct clock *clock, enum rate_time over)
{
	const struct clock_sums sums = clock_sums(clock, over);
	double sum = 0, total_ns = 0;

	foreach(const struct rate *, rate, &clock->rates) {
		const double ns = as_double(rate_time_ns(rate, over));

		sum += (double)rate->rate * ns;
		total_ns += ns;
	}
	if (clock->bin_width.known)
		sum = as_double(sums.binned_cycles) * 1e9;
	if (sums.other_cycles.known) {
		sum += as_double(sums.other_cycles) * 1e9;
		total_ns += as_double(sums.other_ns);
	}
	return ratio(sum, total_ns);
}

double clock_share(const struct clock *clock, struct number ns)
{
	return ratio(as_double(ns), as_double(clock->total_ns));
}

struct number clock_time_at_top(const struct clock *clock, enum rate_time which)
{
	struct number ns = known(0);

	if (!clock->top_rate.known || !clock_has_time(clock, which))
		return (struct number){ 0 };
	foreach(const struct rate *, rate, &clock->rates)
		ns.value +=
			clock_rate_is_top(clock, rate->rate) ? rate_time_ns(rate, which).value : 0;
	return ns;
}

unsigned int clock_cpus_online(const struct model *model, const struct clock *policy)
{
	struct policy_cpus cpus = policy_cpus(model, policy);
	unsigned long count = 0;
	const struct cpu *cpu;

	for (char *at = (char *)policy->cpus; at && isdigit((unsigned char)*at); at += *at == ',') {
		const unsigned long first = strtoul(at, &at, 10);

		count += (*at == '-' ? strtoul(at + 1, &at, 10) : first) - first + 1;
	}
	while ((cpu = policy_cpus_next(&cpus)))
		count -= cpu->online.known && !cpu->online.value;
	return count <= MODEL_CPUS_MAX ? count : 0;
}

static double mean_over(struct result *result, enum rate_time over)
{
	const struct clock *clock = result->subject->object;

	result->unit = clock_unit(clock);
	/* Release 0.1.0 kept no cycles for the other time, so its mean leaves that out. */
	result->estimated = clock->other_ns.value && !clock->other_cycles.known;
	return clock_mean(clock, over);
}

static double mean(struct result *result)
{
	return mean_over(result, RATE_TIME_ALL);
}

static double mean_while_active(struct result *result)
{
	return mean_over(result, RATE_TIME_ACTIVE);
}

static double requested(struct result *result)
{
	return clock_has_time(result->subject->object, RATE_TIME_BUSY) ?
		       mean_over(result, RATE_TIME_BUSY) :
		       NAN;
}

static double share_of_time(struct result *result)
{
	return clock_share(result->subject->object, figure_total(result->figure, result->subject));
}

/* Time at an unknown rate is not counted as at the bound, though it may have been. */
static double share_at_bound(const struct clock *clock, struct number bounded_ns,
			     struct number at_bound_ns)
{
	const double allowed_ns = BOUND_DOUBT_MAX * as_double(bounded_ns);

	if (as_double(clock->unknown_ns) > allowed_ns &&
	    as_double(bounded_ns) - as_double(at_bound_ns) > allowed_ns)
		return NAN;
	return clock_share(clock, at_bound_ns);
}

static double at_limit(struct result *result)
{
	const struct clock *clock = result->subject->object;

	return share_at_bound(clock, clock->capped_ns, clock->at_limit_ns);
}

static double at_floor(struct result *result)
{
	const struct clock *clock = result->subject->object;

	return share_at_bound(clock, clock->floored_ns, clock->at_floor_ns);
}

/* Active time is a share of the time in which it could be seen. */
static double observed_share(const struct clock *clock, struct number ns)
{
	return ratio(as_double(ns), as_double(clock->observed_ns));
}

static double active(struct result *result)
{
	const struct clock *clock = result->subject->object;

	return observed_share(clock, clock->active_ns);
}

static double load(struct result *result)
{
	const struct clock *clock = result->subject->object;

	if (clock->load_observed_ns.known)
		return ratio(as_double(clock->load_busy_ns), as_double(clock->load_observed_ns));
	return at_most_one(ratio(observed_share(clock, clock->busy_ns),
				 clock_cpus_online(result->subject->model, clock)));
}

static double at_top(struct result *result)
{
	const struct clock *clock = result->subject->object;

	return clock_share(clock, clock->unknown_ns) > BOUND_DOUBT_MAX ?
		       NAN :
		       clock_share(clock, clock_time_at_top(clock, RATE_TIME_ALL));
}

static double at_rate(struct result *result)
{
	const struct clock *clock = result->subject->object;
	const struct rate *rate = object_find(&rate_kind, clock, result->item);

	if (rate)
		return clock_share(clock, rate->residency_ns);
	/* A rate that isn't listed had no time, unless it went elsewhere. */
	return clock->other_ns.value || clock->bin_width.known ? NAN : clock_share(clock, known(0));
}

static double active_at_rate(struct result *result)
{
	const struct clock *clock = result->subject->object;
	const struct rate *rate = object_find(&rate_kind, clock, result->item);

	return rate ? observed_share(clock, rate->active_residency_ns) : NAN;
}

/* An item that isn't listed had no time, if the clock lists them at all. */
static double share_of_item(struct result *result)
{
	const struct clock *clock = result->subject->object;
	const struct kind *kind = result->figure->items->kind;
	const void *item = object_find(kind, clock, result->item);

	if (item)
		return clock_share(clock, FIELD_IN(struct number, item, result->figure));
	if (!clock->times_capped.known || (kind == &limit_kind && clock->other_limit_ns.value) ||
	    (kind == &governor_kind && !clock->governors.count))
		return NAN;
	return clock_share(clock, known(0));
}

static double changes(struct result *result)
{
	const struct clock *clock = result->subject->object;

	return per_second(clock->transitions, clock->total_ns);
}

/* The frequency that a policy's CPUs really ran at, while they were busy. */
static double delivered(struct result *result)
{
	const struct model *model = result->subject->model;
	const struct clock *policy = result->subject->object;
	const struct clock_context *context = result->subject->shared;
	struct policy_cpus cpus = policy_cpus(model, policy);
	double hertz, unshared_ns;
	const struct cpu *cpu;

	if (!policy->cpus)
		return NAN;
	/* The CPUs may have been busy for all the time that only one total saw. */
	unshared_ns = fabs((double)context->cycles_window_ns - as_double(policy->observed_ns));
	if (!(unshared_ns <= DELIVERED_ERROR_MAX * as_double(policy->active_ns)))
		return NAN;

	while ((cpu = policy_cpus_next(&cpus))) {
		const struct cpu_counter *cycles = cpu_counter(cpu, "cycles");

		if (!cycles || !cycles->enabled_ns.value)
			continue;
		if (!cpu_counter_ran(cycles))
			return NAN;
		result->estimated |= cpu_counter_is_scaled(cycles);
	}
	hertz = per_second(cpu_cycles_of_policy(model, policy), policy->busy_ns);
	return hertz > PAST_TOP_RATE * as_double(policy->top_rate) ? NAN : hertz;
}

static double delivered_per_requested(struct result *result)
{
	return ratio(delivered(result), clock_mean(result->subject->object, RATE_TIME_BUSY));
}

static struct energy modelled(struct result *result)
{
	const struct clock *clock = result->subject->object;
	const struct energy energy = clock_energy(result->subject->model, clock);

	result->relative = power_is_relative(clock);
	result->estimated =
		energy.observed_ns < SAME_TIME * as_double(clock->total_ns) ||
		as_double(clock->unknown_ns) > (1 - SAME_TIME) * as_double(clock->total_ns);
	return energy;
}

static double energy_of_clock(struct result *result)
{
	return modelled(result).joules;
}

static double power_of_clock(struct result *result)
{
	const struct energy energy = modelled(result);

	/* A file's base power covers all of the time, and so can't be divided by a part of it. */
	return result->estimated && !result->relative ?
		       NAN :
		       ratio(energy.joules * 1e9, energy.observed_ns);
}

/* The base power, the idle task's work, and cgroups that have gone. */
static double energy_of_nobody(struct result *result)
{
	const struct model *model = result->subject->model;
	const struct clock *clock = result->subject->object;
	const struct energy energy = modelled(result);
	const double windows = ratio(as_double(model->cgroups_observed_ns), energy.observed_ns);
	double rest = energy.joules;

	if (!clock->cpus || !(windows > SAME_TIME && windows < 1 / SAME_TIME))
		return NAN;
	foreach(const struct cgroup *, cgroup, objects_of(cgroup, model))
		rest -= cgroup_joules(model, cgroup, clock->name);
	return rest < 0 ? 0 : rest;
}

/* Both a rate and a limit start with their rate. */
static struct formatted format_item(const struct subject *subject, const void *item)
{
	return format_rate(*(const uint64_t *)item, clock_unit(subject->object));
}

/* A policy or a device lists all of its rates. A tiny one is surely meant in another unit. */
static bool can_have_rate(const struct subject *subject, const void *item)
{
	const struct clock *clock = subject->object;
	const uint64_t rate = *(const uint64_t *)item;

	return object_find(&rate_kind, clock, item) ||
	       !(clock_is_governed(clock) || (clock_in_hz(clock) && rate && rate < BARE_HERTZ_MIN));
}

static bool can_have_limit(const struct subject *subject, const void *item)
{
	return object_find(&limit_kind, subject->object, item) || can_have_rate(subject, item);
}

static const struct items rates = { &rate_kind, .format = format_item, .can_have = can_have_rate };
static const struct items limits = { &limit_kind, .format = format_item,
				     .can_have = can_have_limit };
static const char *const usual_owners[] = { "thermal", "user", "unknown", NULL };
static const struct items owners = { .kind = &owner_kind, .usual_names = usual_owners };
static const char *const usual_governors[] = { "performance", "powersave", "userspace",
					       "schedutil",   "ondemand",  "simple_ondemand",
					       NULL };
static const struct items governors = { .kind = &governor_kind, .usual_names = usual_governors };

/* clang-format off */
#define TRACKED RATE("clock_tracked_seconds")
#define OBSERVED RATE("clock_observed_seconds")

/* The rest of the row of a total's share of the clock's time. */
#define SHARE_OF_TIME(member, metric)					\
	share_of_time, PROMQL(RATIO(RATE(metric), TRACKED)),		\
	.offset = offsetof(struct clock, member), .unit = UNIT_SHARE

/* Likewise for a total of each item, whose key is @label. */
#define SHARE_OF_ITEM(type, member, metric, label, more_flags)		\
	share_of_item,							\
	PROMQL(RATE(metric) " / ignoring (" label ") group_left () (" TRACKED " > 0)"), \
	.offset = offsetof(type, member), .unit = UNIT_SHARE, .flags = FIGURE_TIME_ON | (more_flags)

#define ALLOWED_DOUBT(bounded) " > " CONSTANT(BOUND_DOUBT_MAX) " * " RATE(bounded)
#define SHARE_AT_BOUND(member, bounded, at_bound)			\
	PROMQL(RATIO(RATE(at_bound), TRACKED) "\n"			\
	       "unless (" RATE("clock_unknown_seconds") ALLOWED_DOUBT(bounded) "\n" \
	       "  and " RATE(bounded) " - " RATE(at_bound) "\n"		\
	       "   " ALLOWED_DOUBT(bounded) ")\n"			\
	       "or " RATIO(RATE(bounded), TRACKED) " == 0"),		\
	.offset = offsetof(struct clock, member), .unit = UNIT_SHARE

#define REQUESTED MEAN_WHERE("requested_cycles", "busy_seconds", "")

#define CYCLES_ENABLED RATE_WHERE("cpu_event_enabled_seconds", "{event=\"cycles\"}")
#define CYCLES_RUNNING RATE_WHERE("cpu_event_running_seconds", "{event=\"cycles\"}")
#define CPUS_WITHOUT_COUNTER "(" CYCLES_RUNNING " == 0 and " CYCLES_ENABLED " > 0)"

#define DELIVERED							\
	RATIO(RATE("clock_delivered_cycles"), RATE("clock_busy_seconds")) "\n" \
	"and abs(" OBSERVED " - ignoring (source, clock) group_left ()\n" \
	"  max without (cpu, core_type, event) (" CYCLES_ENABLED "))\n"	\
	"  <= " CONSTANT(DELIVERED_ERROR_MAX) " * " RATE("clock_active_seconds") "\n" \
	"unless " RATE("clock_delivered_cycles") "\n"			\
	"  > " CONSTANT(PAST_TOP_RATE) " * socstat_clock_top_rate_hertz * " \
	RATE("clock_busy_seconds") "\n"					\
	"unless ignoring (cpu, core_type) (socstat_clock_cpu_info and ignoring (source, clock, event)\n" \
	"  " CPUS_WITHOUT_COUNTER ")"

const struct clock_figures clock_figures = {
	.mean = {
		"mean", mean,
		PROMQL(MEAN_WHERE("cycles", "seconds", "")),
		.raw_name = "mean (no unit)", .unit = UNIT_HERTZ,
		.flags = FIGURE_MAIN | FIGURE_HEADLINE },
	.changes = {
		"changes", changes,
		PROMQL(RATIO(RATE("clock_transitions"), TRACKED)),
		.unit = UNIT_PER_SECOND, .noise = 100 },
	.at_rate = {
		"at RATE", at_rate,
		PROMQL(RATE("clock_residency_seconds") " / ignoring (rate) group_left () (" TRACKED " > 0)"),
		FOR_EACH(rates, "at "), .unit = UNIT_SHARE, .flags = FIGURE_TIME_ON },
	.at_other_rates = {
		"at other rates", SHARE_OF_TIME(other_ns, "clock_other_seconds"),
		.flags = FIGURE_TIME_ON },
	.at_unknown_rate = {
		"at an unknown rate", SHARE_OF_TIME(unknown_ns, "clock_unknown_seconds"),
		.flags = FIGURE_TIME_ON },
	.at_top = {
		"at the top", at_top,
		PROMQL(RATIO(RATE("clock_at_top_seconds"), TRACKED) "\n"
		       "unless " RATE("clock_unknown_seconds") ALLOWED_DOUBT("clock_tracked_seconds")),
		.unit = UNIT_SHARE, .flags = FIGURE_TIME_ON | FIGURE_NOT_IN_DIFF },

	.active = {
		"active", active,
		PROMQL(RATIO(RATE("clock_active_seconds"), OBSERVED)),
		.unit = UNIT_SHARE, .flags = FIGURE_HEADLINE | FIGURE_POWER | FIGURE_TIME_ON },
	.load = {
		"load", load,
		PROMQL("clamp_max(" RATIO(RATE("clock_busy_seconds"), OBSERVED) "\n"
		       "  / (socstat_clock_cpus > 0), 1)\n"
		       "or " RATIO(RATE("clock_load_busy_seconds"), RATE("clock_load_observed_seconds"))),
		.unit = UNIT_SHARE, .flags = FIGURE_MAIN | FIGURE_TIME_ON },
	.active_at_rate = {
		"active at RATE", active_at_rate,
		PROMQL(RATE("clock_active_residency_seconds") " / ignoring (rate) group_left () (" OBSERVED " > 0)"),
		FOR_EACH(rates, "active at "), .unit = UNIT_SHARE, .flags = FIGURE_NOT_IN_DIFF },
	.mean_while_active = {
		"mean while active", mean_while_active,
		PROMQL(MEAN_WHERE("active_cycles", "active_seconds", "")),
		.unit = UNIT_HERTZ, .flags = FIGURE_OF_WORK },

	.capped = {
		"capped", SHARE_OF_TIME(capped_ns, "clock_capped_seconds"),
		.flags = FIGURE_MAIN | FIGURE_CONDITION | FIGURE_TIME_ON },
	.capped_by_owner = {
		"capped by OWNER", FOR_EACH(owners, "capped by "),
		.formula = SHARE_OF_ITEM(struct owner, capped_by_ns, "clock_capped_by_seconds", "owner", 0) },
	.capped_at_rate = {
		"capped at RATE", FOR_EACH(limits, "capped at "),
		.formula = SHARE_OF_ITEM(struct limit, limit_ns, "clock_limit_seconds", "rate", 0) },
	.at_limit = {
		"at the limit", at_limit,
		SHARE_AT_BOUND(at_limit_ns, "clock_capped_seconds", "clock_at_limit_seconds"),
		.flags = FIGURE_CONDITION | FIGURE_TIME_ON },
	.floored = {
		"floored", SHARE_OF_TIME(floored_ns, "clock_floored_seconds"),
		.flags = FIGURE_CONDITION | FIGURE_TIME_ON },
	.floored_by_owner = {
		"floored by OWNER", FOR_EACH(owners, "floored by "),
		.formula = SHARE_OF_ITEM(struct owner, floored_by_ns, "clock_floored_by_seconds", "owner", 0) },
	.at_floor = {
		"at the floor", at_floor,
		SHARE_AT_BOUND(at_floor_ns, "clock_floored_seconds", "clock_at_floor_seconds"),
		.flags = FIGURE_CONDITION | FIGURE_TIME_ON },
	.throttled = {
		"throttled", SHARE_OF_TIME(throttled_ns, "clock_throttled_seconds"),
		.flags = FIGURE_MAIN | FIGURE_CONDITION | FIGURE_TIME_ON },
	.runtime_suspended = {
		"runtime-suspended",
		SHARE_OF_TIME(runtime_suspended_ns, "clock_runtime_suspended_seconds"),
		.flags = FIGURE_CONDITION | FIGURE_POWER | FIGURE_TIME_OFF },
	.offline = {
		"offline", SHARE_OF_TIME(offline_ns, "clock_offline_seconds"),
		.flags = FIGURE_CONDITION | FIGURE_POWER | FIGURE_TIME_OFF },
	.governed_by_governor = {
		"governed by GOVERNOR", FOR_EACH(governors, "governed by "),
		.formula = SHARE_OF_ITEM(struct governor, governor_ns, "clock_governor_seconds", "governor",
					 FIGURE_POWER) },

	.requested = {
		"requested", requested, PROMQL(REQUESTED),
		.unit = UNIT_HERTZ, .flags = FIGURE_NOT_IN_DIFF },
	.delivered = {
		"delivered", delivered, PROMQL(DELIVERED),
		.unit = UNIT_HERTZ, .flags = FIGURE_OF_WORK },
	.delivered_per_requested = {
		"delivered / requested", delivered_per_requested,
		PROMQL(RATIO("(" DELIVERED ")\n", REQUESTED)),
		.unit = UNIT_SHARE, .flags = FIGURE_OF_WORK },
	.energy = {
		"energy", energy_of_clock, PROMQL(INCREASE("clock_energy_joules")),
		.unit = UNIT_JOULES },
	.power = {
		"power", power_of_clock,
		PROMQL(RATE("clock_energy_joules") " / ignoring (model) group_left ()\n"
		       "  (" RATE("clock_energy_observed_seconds") " > 0)"),
		.unit = UNIT_WATTS, .flags = FIGURE_MAIN | FIGURE_TIME_ON },
	.energy_of_no_cgroup = {
		"energy of no cgroup", energy_of_nobody,
		PROMQL("clamp_min(" INCREASE("clock_energy_joules") " - ignoring (source, model) group_left ()\n"
		       "  sum without (cgroup) (" INCREASE("cgroup_energy_joules") "), 0)"),
		.unit = UNIT_JOULES, .flags = FIGURE_NOT_IN_DIFF },
};
/* clang-format on */
