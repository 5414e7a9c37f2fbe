/* SPDX-License-Identifier: GPL-2.0-only */
/* The figures of two models, paired and ranked. */
#ifndef SOCSTAT_COMPARISON_H
#define SOCSTAT_COMPARISON_H

#include "figures/figures.h"

struct pair {
	const char *subject; /* as in cpufreq/policy0 */
	const char *figure; /* as in mean */
	enum unit unit;
	double values[2]; /* NAN where a model lacks it */
	double weight; /* of the change; negative where it can't be weighed */
};

/* Starts zeroed. */
struct comparison {
	struct set pairs; /* struct pair: those that differ, weightiest first */
	struct pool pool;
};

void compare(struct comparison *comparison, const struct model models[2]);

#endif
