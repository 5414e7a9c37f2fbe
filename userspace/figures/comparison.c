// SPDX-License-Identifier: GPL-2.0-only
#include "figures/comparison.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Below this, a difference is rounding. */
#define NO_CHANGE 1e-12
/* Whether a thing is on at all matters more to a battery than its rate. */
#define POWER_WEIGHT 2

/* One model's turn at filling in the pairs. */
struct side {
	struct comparison *comparison;
	const struct model *model, *other;
	int index;
	const char *subject;
};

static int by_name(const void *left, const void *right)
{
	const struct pair *a = left, *b = right;
	int order = strcmp(a->subject, b->subject);

	return order ? order : strcmp(a->figure, b->figure);
}

static const char *join(struct side *side, const char *first,
			const char *separator, const char *second)
{
	size_t size = strlen(first) + strlen(separator) + strlen(second) + 1;
	char *joined = pool_take(&side->comparison->pool, size);

	snprintf(joined, size, "%s%s%s", first, separator, second);
	return joined;
}

/* @figure must last as long as the models, or the comparison. */
static void put(struct side *side, const char *figure, enum unit unit,
		double value)
{
	static const struct kind kind = { sizeof(struct pair), SIZE_MAX,
					  by_name };
	struct comparison *comparison = side->comparison;
	const struct pair blank = {
		side->subject, figure, unit, { NAN, NAN }, 0
	};
	struct pair *pair = set_find(&comparison->pairs, &kind, &blank);

	if (!pair)
		pair = set_add(&comparison->pool, &comparison->pairs, &kind,
			       &blank);
	pair->values[side->index] = value;
}

static void put_share(struct side *side, const struct clock *clock,
		      uint64_t rate)
{
	const struct rate *listed = model_rate(clock, rate);

	/* A rate that isn't listed had no time, unless the table was full. */
	if (listed || !clock->values[CLOCK_OTHER_NS].value)
		put(side, join(side, "at", " ", spell_rate(clock, rate).text),
		    UNIT_SHARE,
		    clock_share(clock,
				listed ? listed->values[RATE_NS] : known(0)));
}

static void put_reasons(struct side *side, const struct clock *clock)
{
	const double delivered = clock_delivered(side->model, clock).value;

	for (size_t i = 0; i < CLOCK_CONDITIONS; i++)
		put(side, clock_conditions[i].name, UNIT_SHARE,
		    clock_share(clock, clock->values[clock_conditions[i].ns]));
	put(side, "mean while active", clock_unit(clock),
	    clock_mean(clock, RATE_ACTIVE_NS));
	put(side, "delivered", UNIT_HERTZ, delivered);
	put(side, "delivered / requested", UNIT_SHARE,
	    figure_ratio(delivered, clock_mean(clock, RATE_BUSY_NS)));
}

static void put_clock(struct side *side, const struct clock *clock)
{
	const struct clock *twin =
		model_clock(side->other, clock->source, clock->name);
	const struct number *values = clock->values;

	side->subject = join(side, clock->source, "/", clock->name);
	put(side, clock->in_hz ? "mean" : "mean (no unit)", clock_unit(clock),
	    clock_mean(clock, RATE_NS));
	put(side, "active", UNIT_SHARE,
	    clock_observed_share(clock, values[CLOCK_ACTIVE_NS]));
	if (!twin || twin->in_hz != clock->in_hz)
		return;

	put_reasons(side, clock);
	put(side, "changes", UNIT_PER_SECOND,
	    figure_per_second(values[CLOCK_TRANSITIONS],
			      values[CLOCK_TOTAL_NS]));
	put(side, "at other rates", UNIT_SHARE,
	    clock_share(clock, values[CLOCK_OTHER_NS]));
	put(side, "at an unknown rate", UNIT_SHARE,
	    clock_share(clock, values[CLOCK_UNKNOWN_NS]));
	foreach(const struct rate *, rate, &clock->rates)
		put_share(side, clock, rate->rate);
	foreach(const struct rate *, rate, &twin->rates)
		put_share(side, clock, rate->rate);
}

static void put_gpu(struct side *side, const struct gpu *gpu)
{
	const struct gpu_figures figures = gpu_figures(side->model, gpu);

	side->subject = join(side, "gpu", "/", gpu->name);
	put(side, "load", UNIT_SHARE, figures.load);
	put(side, "read stalls", UNIT_SHARE, figures.read_stalls);
	put(side, "write stalls", UNIT_SHARE, figures.write_stalls);
	foreach(const struct counter *, counter, &gpu->counters)
		put(side, counter->name,
		    strstr(counter->name, "_bytes") ? UNIT_BYTES_PER_SECOND :
						      UNIT_PER_SECOND,
		    figure_per_second(counter->values[COUNTER_COUNT],
				      gpu->values[GPU_SAMPLED_NS]));
}

static void put_core_type(struct side *side, const struct cpu *cpu)
{
	side->subject = join(side, "cpu", "/", cpu_type(cpu));
	for (int i = 0; i < CPU_RATIOS; i++)
		put(side, cpu_ratio_kinds[i].name, cpu_ratio_kinds[i].unit,
		    cpu_ratio(side->model, cpu, i).value);
	foreach(const struct counter *, event, &cpu->counters)
		put(side, event->name, UNIT_PER_SECOND,
		    cpu_per_second(side->model, cpu, event->name).value);
}

static void put_model(struct side *side)
{
	const struct model *model = side->model;

	foreach(const struct clock *, clock, &model->clocks)
		put_clock(side, clock);
	foreach(const struct gpu *, gpu, &model->gpus)
		put_gpu(side, gpu);
	foreach(const struct cpu *, cpu, &model->cpus)
		put_core_type(side, cpu);
	side->subject = "system";
	put(side, "suspended", UNIT_SHARE,
	    figure_ratio(figure_of(model->values[MODEL_SUSPENDED_NS]),
			 figure_of(model_elapsed_ns(model))));
}

static bool follows_activity(const struct model *model)
{
	foreach(const struct clock *, clock, &model->clocks)
		if (clock->values[CLOCK_OBSERVED_NS].known)
			return true;
	return false;
}

/*
 * A clock that nothing enables is never seen, so one that only the other run
 * enabled is a suspect: it ranks as if it had been off.
 */
static double weigh_one_sided(const struct pair *pair, bool both_follow)
{
	const double value = pair->values[isnan(pair->values[0]) ? 1 : 0];

	if (isnan(value))
		return 0;
	if (both_follow && value > 0 && !strcmp(pair->figure, "active") &&
	    !strncmp(pair->subject, "clk/", strlen("clk/")))
		return POWER_WEIGHT * value;
	return -1;
}

/*
 * A share's change counts in points, and any other as a part of the greater
 * value. A floor under that keeps "one event, against none" from coming first.
 */
static double weigh(const struct pair *pair, bool both_follow)
{
	const double a = pair->values[0], b = pair->values[1];
	double scale = a > b ? a : b, floor = 0;

	if (isnan(a) || isnan(b))
		return weigh_one_sided(pair, both_follow);
	if (!strcmp(pair->figure, "active") ||
	    !strcmp(pair->figure, "runtime-suspended"))
		return POWER_WEIGHT * fabs(b - a);
	/* Not every share stays below 1, and none may outrank those above. */
	if (pair->unit == UNIT_SHARE)
		scale = scale > 1 ? scale : 1;
	else if (pair->unit == UNIT_PER_SECOND ||
		 pair->unit == UNIT_BYTES_PER_SECOND)
		floor = strcmp(pair->figure, "changes") ? 1e6 : 100;
	return a == b ? 0 : fabs(b - a) / (scale + floor);
}

static int by_weight(const void *left, const void *right)
{
	const struct pair *a = *(void *const *)left, *b = *(void *const *)right;

	if (a->weight != b->weight)
		return a->weight < b->weight ? 1 : -1;
	return by_name(a, b);
}

void compare(struct comparison *comparison, const struct model models[2])
{
	const bool both_follow =
		follows_activity(&models[0]) && follows_activity(&models[1]);
	struct set *pairs = &comparison->pairs;
	size_t kept = 0;

	for (int i = 0; i < 2; i++)
		put_model(&(struct side){ comparison, &models[i], &models[!i],
					  i, NULL });
	foreach(struct pair *, pair, pairs) {
		pair->weight = weigh(pair, both_follow);
		if (fabs(pair->weight) > NO_CHANGE)
			pairs->items[kept++] = pair;
	}
	pairs->count = kept;
	qsort(pairs->items, kept, sizeof(void *), by_weight);
}
