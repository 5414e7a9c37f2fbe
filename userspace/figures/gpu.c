// SPDX-License-Identifier: GPL-2.0-only
/* The figures of a GPU. Those from its counters are over the time that dumps cover. */
#include "figures/gpu.h"

#include "figures/clock.h"
#include "figures/promql.h"

/* Dumps cover nearly all of the time if they cover this share, less some slack. */
#define NEARLY_ALL 0.9
#define SLACK_SECONDS 2

static double sampled(struct result *result)
{
	const struct gpu *gpu = result->subject->object;

	return at_most_one(ratio(as_double(gpu->sampled_ns), awake_ns(result->subject->model)));
}

bool gpu_dumps_cover_nearly_all(const struct model *model, const struct gpu *gpu)
{
	return as_double(gpu->sampled_ns) + SLACK_SECONDS * 1e9 >= NEARLY_ALL * awake_ns(model);
}

/*
 * The clock's mean is over all of the time. If its rate changed, the mean stands
 * for the sampled time only if little time was left unsampled.
 */
static double rate_while_sampled(const struct model *model, const struct gpu *gpu)
{
	const struct clock *clock = gpu_clock(model, gpu);

	if (!clock || (clock->transitions.value && !gpu_dumps_cover_nearly_all(model, gpu)))
		return NAN;
	return clock_mean(clock, RATE_TIME_ALL);
}

static double load(struct result *result)
{
	const struct gpu *gpu = result->subject->object;

	return at_most_one(ratio(per_second(gpu_count(gpu, "active_cycles"), gpu->sampled_ns),
				 rate_while_sampled(result->subject->model, gpu)));
}

/* The counter is summed over the L2 slices, and GPUs differ in their number. */
static double stalls(struct result *result)
{
	const struct gpu *gpu = result->subject->object;

	return ratio(as_double(gpu_count(gpu, result->figure->counters[0])),
		     as_double(gpu_count(gpu, "active_cycles")) * as_double(gpu->l2_slices));
}

static double count_per_second(struct result *result)
{
	const struct gpu *gpu = result->subject->object;
	const struct gpu_counter *counter = result->item;

	if (strstr(counter->name, "_bytes"))
		result->unit = UNIT_BYTES_PER_SECOND;
	return per_second(gpu_count(gpu, counter->name), gpu->sampled_ns);
}

double gpu_busy_share(const struct gpu *gpu, struct number ns)
{
	return at_most_one(ratio(as_double(ns), as_double(gpu->busy_observed_ns)));
}

static double busy(struct result *result)
{
	const struct gpu *gpu = result->subject->object;

	return gpu_busy_share(gpu, gpu->busy_ns);
}

static double busy_at_rate(struct result *result)
{
	const struct gpu *gpu = result->subject->object;
	const struct gpu_rate *rate = object_find(&gpu_rate_kind, gpu, result->item);

	return rate ? gpu_busy_share(gpu, rate->busy_residency_ns) : NAN;
}

double gpu_work(const struct subject *gpu)
{
	const double counted = figure_value(gpu, "load");

	return isnan(counted) ? figure_value(gpu, "busy") : counted;
}

static struct formatted format_item(const struct subject *subject, const void *item)
{
	const struct gpu_rate *rate = item;

	(void)subject;
	return format_rate(&(struct clock){ .unit = "hz" }, rate->rate);
}

static const struct items counters = { .kind = &gpu_counter_kind };
static const struct items rates = { &gpu_rate_kind, .format = format_item };

/* clang-format off */
#define PER_SECOND(counter) RATIO(RATE("gpu_" counter), RATE("gpu_sampled_seconds"))

#define OF_DEVFREQ "{source=\"devfreq\"}"

#define LOAD								\
	"clamp_max(\n"							\
	"  " PER_SECOND("active_cycles") "\n"				\
	"  * ignoring (model, via, clock) group_left (clock) (\n"	\
	"    socstat_gpu_info and ignoring (gpu, model, via, source) "	\
	RATE_WHERE("clock_transitions", OF_DEVFREQ) " == 0\n"				\
	"    or socstat_gpu_info and ignoring (model, via, clock)\n"	\
	"      " INCREASE("gpu_sampled_seconds") " + " CONSTANT(SLACK_SECONDS) \
	" >= ignoring (gpu) group_left ()\n"				\
	"      " CONSTANT(NEARLY_ALL) " * " AWAKE ")\n"			\
	"  / ignoring (gpu, source) group_left ()\n"			\
	"    (" MEAN_WHERE("cycles", "seconds", OF_DEVFREQ) " > 0),\n" \
	"  1)"

#define STALLS(counter)							\
	stalls,								\
	PROMQL(RATIO(RATE("gpu_" counter), "socstat_gpu_l2_slices * " RATE("gpu_active_cycles"))), \
	.counters = { counter }, .unit = UNIT_SHARE

static const struct figure figures[] = {
	{ "sampled", sampled,
	  PROMQL("clamp_max(" INCREASE("gpu_sampled_seconds") " / ignoring (gpu) group_left ()\n"
		 "  (" AWAKE " > 0), 1)"),
	  .unit = UNIT_SHARE, .flags = FIGURE_NOT_IN_DIFF },
	{ "load", load, PROMQL(LOAD), .unit = UNIT_SHARE, .flags = FIGURE_TIME_ON },
	{ "busy", busy, PROMQL(BUSY_SHARE("gpu_busy_seconds", "")),
	  .unit = UNIT_SHARE, .flags = FIGURE_TIME_ON },
	{ "busy at RATE", busy_at_rate, PROMQL(BUSY_SHARE("gpu_busy_residency_seconds", "rate")),
	  FOR_EACH(rates, "busy at "), .unit = UNIT_SHARE, .flags = FIGURE_NOT_IN_DIFF },
	{ "read stalls", STALLS("external_read_stall_cycles") },
	{ "write stalls", STALLS("external_write_stall_cycles") },
	{ "COUNTER", count_per_second, PROMQL(PER_SECOND("COUNTER")),
	  FOR_EACH(counters, ""), .unit = UNIT_PER_SECOND, .noise = 1e6F },
	{ 0 },
};
/* clang-format on */

static void list_gpus(struct subjects *subjects, const struct model *model)
{
	subjects_add_each(subjects, &gpu_subjects, model, &gpu_kind, "gpu");
}

const struct subject_type gpu_subjects = {
	.name = "gpu",
	.figures = figures,
	.list = list_gpus,
};
