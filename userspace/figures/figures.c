// SPDX-License-Identifier: GPL-2.0-only
#include "figures/figures.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* Events that were enabled for times this close count the same window. */
#define SAME_WINDOW 0.99
/* How far off the delivered frequency may be, for want of the same window. */
#define DELIVERED_ERROR_MAX 0.02
/* Only a cycle counter that runs on in idle delivers that much. */
#define PAST_TOP_RATE 1.1

PRINTF(1, 2) static struct spelling spelled(const char *format, ...)
{
	struct spelling spelling;
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(spelling.text, sizeof(spelling.text), format, arguments);
	va_end(arguments);
	return spelling;
}

static struct spelling spell_scaled(double value, const char *unit)
{
	static const char *const prefixes[] = { "", "k", "M", "G", "T" };
	size_t i = 0;

	for (; value >= 999.5 && i + 1 < COUNT_OF(prefixes); i++)
		value /= 1000;
	return spelled("%.3g %s%s", value, prefixes[i], unit);
}

static struct spelling spell_hertz(double hertz, int digits)
{
	if (hertz >= 1e6)
		return spelled("%.*g MHz", digits, hertz / 1e6);
	if (hertz >= 1e3)
		return spelled("%.*g kHz", digits, hertz / 1e3);
	return spelled("%.*g Hz", digits, hertz);
}

static struct spelling spell_seconds(double seconds)
{
	if (seconds >= 172800)
		return spelled("%.1f days", seconds / 86400);
	if (seconds >= 7200)
		return spelled("%.1f h", seconds / 3600);
	return spelled("%.*f s", seconds >= 100 ? 1 : 3, seconds);
}

struct spelling spell(double value, enum unit unit)
{
	if (isnan(value))
		return spelled("-");
	switch (unit) {
	case UNIT_HERTZ:
		return spell_hertz(value, 5);
	case UNIT_RAW_RATE:
		return spelled("%.0f", value);
	case UNIT_SHARE:
		return spelled("%.1f%%", 100 * value);
	case UNIT_SECONDS:
		return spell_seconds(value);
	case UNIT_PER_SECOND:
		return spell_scaled(value, "/s");
	case UNIT_BYTES_PER_SECOND:
		return spell_scaled(value, "B/s");
	case UNIT_RATIO:
		break;
	}
	return spelled("%.2f", value);
}

struct spelling spell_rate(const struct clock *clock, uint64_t rate)
{
	return clock->in_hz ? spell_hertz((double)rate, 15) :
			      spelled("%" PRIu64, rate);
}

double figure_of(struct number number)
{
	return number.known ? (double)number.value : NAN;
}

double figure_ratio(double numerator, double denominator)
{
	return denominator > 0 ? numerator / denominator : NAN;
}

double figure_per_second(struct number count, struct number ns)
{
	return figure_ratio(figure_of(count) * 1e9, figure_of(ns));
}

double figure_awake_ns(const struct model *model)
{
	return figure_of(model_elapsed_ns(model)) -
	       (double)model->values[MODEL_SUSPENDED_NS].value;
}

double clock_mean(const struct clock *clock, enum rate_value over)
{
	double sum = 0, ns = 0;

	foreach(const struct rate *, rate, &clock->rates) {
		sum += (double)rate->rate * figure_of(rate->values[over]);
		ns += figure_of(rate->values[over]);
	}
	return figure_ratio(sum, ns);
}

double clock_share(const struct clock *clock, struct number ns)
{
	return figure_ratio(figure_of(ns),
			    figure_of(clock->values[CLOCK_TOTAL_NS]));
}

double clock_observed_share(const struct clock *clock, struct number ns)
{
	return figure_ratio(figure_of(ns),
			    figure_of(clock->values[CLOCK_OBSERVED_NS]));
}

const struct clock_condition clock_conditions[CLOCK_CONDITIONS] = {
	{ "capped", CLOCK_CAPPED_NS },
	{ "at the limit", CLOCK_AT_LIMIT_NS },
	{ "floored", CLOCK_FLOORED_NS },
	{ "at the floor", CLOCK_AT_FLOOR_NS },
	{ "runtime-suspended", CLOCK_RUNTIME_SUSPENDED_NS },
};

static struct number gpu_count(const struct gpu *gpu, const char *name)
{
	const struct counter *counter = model_counter(&gpu->counters, name);

	return counter ? counter->values[COUNTER_COUNT] : (struct number){ 0 };
}

static double gpu_per_second(const struct gpu *gpu, const char *name)
{
	return figure_per_second(gpu_count(gpu, name),
				 gpu->values[GPU_SAMPLED_NS]);
}

static double gpu_stalls(const struct gpu *gpu, const char *name)
{
	return figure_ratio(figure_of(gpu_count(gpu, name)),
			    figure_of(gpu_count(gpu, "active_cycles")) *
				    figure_of(gpu->values[GPU_L2_SLICES]));
}

/* Dumps and readings are not in step, so a share can come out a little over. */
static double at_most_one(double share)
{
	return share > 1 ? 1 : share;
}

/*
 * The clock's mean is over all of the time. If its rate changed, that stands
 * for the sampled time only if little is left out: a tenth, and a dump or two.
 */
static double sampled_rate(const struct model *model, const struct gpu *gpu)
{
	const struct clock *clock = model_gpu_clock(model, gpu);

	if (!clock || (figure_of(clock->values[CLOCK_TRANSITIONS]) > 0 &&
		       figure_of(gpu->values[GPU_SAMPLED_NS]) + 2e9 <
			       0.9 * figure_awake_ns(model)))
		return NAN;
	return clock_mean(clock, RATE_NS);
}

struct gpu_figures gpu_figures(const struct model *model, const struct gpu *gpu)
{
	return (struct gpu_figures){
		.sampled = at_most_one(
			figure_ratio(figure_of(gpu->values[GPU_SAMPLED_NS]),
				     figure_awake_ns(model))),
		.load = at_most_one(
			figure_ratio(gpu_per_second(gpu, "active_cycles"),
				     sampled_rate(model, gpu))),
		.read_bytes_per_second =
			gpu_per_second(gpu, "external_read_bytes"),
		.write_bytes_per_second =
			gpu_per_second(gpu, "external_write_bytes"),
		.read_stalls = gpu_stalls(gpu, "external_read_stall_cycles"),
		.write_stalls = gpu_stalls(gpu, "external_write_stall_cycles"),
	};
}

const char *cpu_type(const struct cpu *cpu)
{
	return cpu->core_type ? cpu->core_type : "cpu";
}

static bool same_type(const struct cpu *left, const struct cpu *right)
{
	return !strcmp(cpu_type(left), cpu_type(right));
}

bool cpu_leads_type(const struct model *model, const struct cpu *cpu)
{
	foreach(const struct cpu *, other, &model->cpus)
		if (same_type(cpu, other))
			return other == cpu;
	return false;
}

/* An event that never had a counter says nothing, not even "none". */
static const struct number *counted(const struct cpu *cpu, const char *event)
{
	const struct counter *counter = model_counter(&cpu->counters, event);

	return counter && counter->values[COUNTER_RUNNING_NS].value ?
		       counter->values :
		       NULL;
}

static bool is_scaled(const struct number *event)
{
	return event[COUNTER_ESTIMATE].value != event[COUNTER_COUNT].value;
}

const struct cpu_ratio_kind cpu_ratio_kinds[CPU_RATIOS] = {
	[CPU_IPC] = { "IPC", "instructions", "cycles", UNIT_RATIO },
	[CPU_CACHE_MISSES] = { "cache misses", "cache_misses",
			       "cache_references", UNIT_SHARE },
	[CPU_BRANCH_MISSES] = { "branch misses", "branch_misses",
				"branch_instructions", UNIT_SHARE },
};

struct cpu_figure cpu_ratio(const struct model *model, const struct cpu *cpu,
			    enum cpu_ratio ratio)
{
	const struct cpu_ratio_kind *kind = &cpu_ratio_kinds[ratio];
	double numerator = 0, denominator = 0;
	bool estimated = false;

	foreach(const struct cpu *, other, &model->cpus) {
		const struct number *top = counted(other, kind->numerator);
		const struct number *bottom = counted(other, kind->denominator);
		double windows;

		if (!same_type(cpu, other) || !top || !bottom)
			continue;
		/* The set of events can change, so one may be the younger. */
		windows = figure_ratio(figure_of(bottom[COUNTER_ENABLED_NS]),
				       figure_of(top[COUNTER_ENABLED_NS]));
		if (windows > SAME_WINDOW && windows < 1 / SAME_WINDOW)
			windows = 1;
		numerator += figure_of(top[COUNTER_ESTIMATE]) * windows;
		denominator += figure_of(bottom[COUNTER_ESTIMATE]);
		estimated |=
			is_scaled(top) || is_scaled(bottom) || windows != 1;
	}
	return (struct cpu_figure){ figure_ratio(numerator, denominator),
				    estimated };
}

struct cpu_figure cpu_per_second(const struct model *model,
				 const struct cpu *cpu, const char *event)
{
	double count = 0, longest_ns = 0;
	bool estimated = false;

	foreach(const struct cpu *, other, &model->cpus) {
		const struct number *values = counted(other, event);

		if (!same_type(cpu, other) || !values)
			continue;
		count += figure_of(values[COUNTER_ESTIMATE]);
		if (figure_of(values[COUNTER_ENABLED_NS]) > longest_ns)
			longest_ns = figure_of(values[COUNTER_ENABLED_NS]);
		estimated |= is_scaled(values);
	}
	return (struct cpu_figure){ figure_ratio(count * 1e9, longest_ns),
				    estimated };
}

/* Events are chosen for all CPUs at once, but only some CPUs stay online. */
double cpu_window_ns(const struct model *model, const char *event)
{
	uint64_t longest_ns = 0;

	foreach(const struct cpu *, cpu, &model->cpus) {
		foreach(const struct counter *, counter, &cpu->counters) {
			uint64_t ns = counter->values[COUNTER_ENABLED_NS].value;

			if (ns > longest_ns &&
			    (!event || !strcmp(counter->name, event)))
				longest_ns = ns;
		}
	}
	return (double)longest_ns;
}

struct cpu_figure clock_delivered(const struct model *model,
				  const struct clock *clock)
{
	const struct number *values = clock->values;
	struct cpu_figure delivered = { NAN, false };

	/* The CPUs may have been busy for all of the time that only one saw. */
	if (!clock->cpus ||
	    !(fabs(cpu_window_ns(model, "cycles") -
		   figure_of(values[CLOCK_OBSERVED_NS])) <=
	      DELIVERED_ERROR_MAX * figure_of(values[CLOCK_ACTIVE_NS])))
		return delivered;
	foreach(const struct cpu *, cpu, &model->cpus) {
		const struct counter *cycles =
			model_counter(&cpu->counters, "cycles");

		if (!cycles || !cycles->values[COUNTER_ENABLED_NS].value ||
		    !model_clock_drives(clock, cpu))
			continue;
		if (!counted(cpu, "cycles"))
			return (struct cpu_figure){ NAN, false };
		delivered.estimated |= is_scaled(cycles->values);
	}
	delivered.value = figure_per_second(
		model_delivered_cycles(model, clock), values[CLOCK_BUSY_NS]);
	if (delivered.value > PAST_TOP_RATE * figure_of(values[CLOCK_TOP_RATE]))
		delivered.value = NAN;
	return delivered;
}
