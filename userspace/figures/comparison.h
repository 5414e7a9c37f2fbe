/* SPDX-License-Identifier: GPL-2.0-only */
/* The figures of two models, paired and ranked. */
#ifndef SOCSTAT_FIGURES_COMPARISON_H
#define SOCSTAT_FIGURES_COMPARISON_H

#include "figures/runs.h"

struct pair {
	const char *subject; /* as in cpufreq/policy0 */
	const char *name; /* of the figure, as in mean */
	const struct figure *figure;
	enum unit unit;
	bool relative; /* as in struct result */
	const void *item; /* of the figure, in one of the models */
	struct subject like; /* has the subject's name, type and absent_while_off */
	double deviations[2]; /* over the runs, if there are several */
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
	bool of_sums; /* so equal values may hide a change */
	size_t within_noise; /* the pairs that were left out for that */
	struct pool pool;
};

void compare(struct comparison *comparison, const struct model models[2]);

/*
 * The same where a side has several @runs, whose sums give the pairs. Each value is the
 * mean over the runs, and a pair is dropped if noise explains its change.
 */
void compare_runs(struct comparison *comparison, const struct model sums[2],
		  const struct runs runs[2]);

#endif
