/* SPDX-License-Identifier: GPL-2.0-only */
/* The figures of two models, paired and ranked. */
#ifndef SOCSTAT_FIGURES_COMPARISON_H
#define SOCSTAT_FIGURES_COMPARISON_H

#include "figures/figures.h"

struct pair {
	const char *subject; /* as in cpufreq/policy0 */
	const char *name; /* of the figure, as in mean */
	const struct figure *figure;
	enum unit unit;
	bool relative; /* as in struct result */
	double values[2]; /* NAN where a model lacks it */
	double weight; /* of the change; negative where it can't be weighed */
};

/* A subject whose changes were left out, because they repeat those of @leader. */
struct follower {
	const char *subject;
	const char *leader;
};

/* Starts zeroed. */
struct comparison {
	struct set pairs; /* struct pair: those that differ, weightiest first */
	struct set followers; /* struct follower */
	/* The shares of time and the counts per second are over the elapsed time. */
	bool includes_suspend;
	struct pool pool;
};

void compare(struct comparison *comparison, const struct model models[2]);

#endif
