/* SPDX-License-Identifier: GPL-2.0-only */
/* The means and ratios that people read. Each is NAN where it is not known. */
#ifndef SOCSTAT_FIGURES_H
#define SOCSTAT_FIGURES_H

#include <math.h>

#include "model/model.h"

enum unit {
	UNIT_HERTZ,
	UNIT_RAW_RATE,
	UNIT_SHARE,
	UNIT_RATIO,
	UNIT_SECONDS,
	UNIT_PER_SECOND,
	UNIT_BYTES_PER_SECOND,
};

/* Short text, by value, so that it can be an argument of printf(). */
struct spelling {
	char text[32];
};

struct spelling spell(double value, enum unit unit);

/* One of a clock's rates, with the digits that tell it from its neighbours. */
struct spelling spell_rate(const struct clock *clock, uint64_t rate);

double figure_of(struct number number);
double figure_ratio(double numerator, double denominator);
double figure_per_second(struct number count, struct number ns);
double figure_awake_ns(const struct model *model);

static inline enum unit clock_unit(const struct clock *clock)
{
	return clock->in_hz ? UNIT_HERTZ : UNIT_RAW_RATE;
}

/* The mean rate over all the time, or over the active or the busy time. */
double clock_mean(const struct clock *clock, enum rate_value over);

double clock_share(const struct clock *clock, struct number ns);

/* For active time, which is a share of the time that it could be seen in. */
double clock_observed_share(const struct clock *clock, struct number ns);

/* What a limit, a floor or runtime PM did to a clock; each is a time. */
#define CLOCK_CONDITIONS 5
extern const struct clock_condition {
	const char *name;
	enum clock_value ns;
} clock_conditions[CLOCK_CONDITIONS];

/* All but @sampled are over the time that the dumps cover. */
struct gpu_figures {
	double sampled; /* that time, as a share of the time awake */
	double load;
	double read_bytes_per_second;
	double write_bytes_per_second;
	double read_stalls; /* as a share of one L2 slice's active cycles */
	double write_stalls;
};

struct gpu_figures gpu_figures(const struct model *model,
			       const struct gpu *gpu);

/* Several CPUs are of one type; the first of them stands for them all. */
bool cpu_leads_type(const struct model *model, const struct cpu *cpu);
const char *cpu_type(const struct cpu *cpu);

struct cpu_figure {
	double value;
	bool estimated; /* from counters that ran for only part of the time */
};

enum cpu_ratio {
	CPU_IPC,
	CPU_CACHE_MISSES,
	CPU_BRANCH_MISSES,
	CPU_RATIOS,
};

extern const struct cpu_ratio_kind {
	const char *name;
	const char *numerator;
	const char *denominator;
	enum unit unit;
} cpu_ratio_kinds[CPU_RATIOS];

/* Each is over all the CPUs of @cpu's type. */
struct cpu_figure cpu_ratio(const struct model *model, const struct cpu *cpu,
			    enum cpu_ratio ratio);
struct cpu_figure cpu_per_second(const struct model *model,
				 const struct cpu *cpu, const char *event);

/* The time that the CPU counters cover, for one @event or (NULL) for any. */
double cpu_window_ns(const struct model *model, const char *event);

/* The frequency that a policy's CPUs really ran at, while they were busy. */
struct cpu_figure clock_delivered(const struct model *model,
				  const struct clock *clock);

#endif
