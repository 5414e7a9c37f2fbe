/* SPDX-License-Identifier: GPL-2.0-only */
/* Figures over several runs of one thing, and those of two sides, paired and ranked. */
#ifndef SOCSTAT_FIGURES_COMPARISON_H
#define SOCSTAT_FIGURES_COMPARISON_H

#include "figures/figures.h"

#define RUNS_MAX 100

/* Starts zeroed. */
struct runs {
	size_t count;
	struct model models[RUNS_MAX];
	struct subjects subjects[RUNS_MAX]; /* sorted by name */
};

struct spread {
	double mean; /* NAN unless every run has a value */
	double deviation; /* the sample's standard deviation; 0 for one run */
	double least, most;
	size_t count;
	enum unit unit;
	bool relative; /* as in struct result */
	struct coverage coverage; /* the least of any run. It is off if every run is */
	bool lacks_peak; /* a run is a single reading, whose own value stood in */
};

/* Takes over @model, and leaves it zeroed. Ends the program past RUNS_MAX. */
void runs_add(struct runs *runs, struct model *model);
void runs_free(struct runs *runs);

/* Fills a zeroed @sum with all of the runs, one after another. */
void runs_sum(const struct runs *runs, struct model *sum);

/* Of @subject, only the name, the type and absent_while_off are used, so it may be of any model. */
struct spread runs_spread(const struct runs *runs, const struct subject *subject,
			  const struct figure *figure, const void *item);

enum difference {
	DIFFERENCE_NOISE, /* or there is none */
	DIFFERENCE_UNSETTLED, /* the runs are too few or too noisy to tell */
	DIFFERENCE_REAL,
};

/* What the difference of the means is. With one run each, any is real. */
enum difference spreads_compare(struct spread a, struct spread b);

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

struct pairs {
	SET_OF(struct pair);
};

/* A subject whose changes were left out, because they repeat those of @leader. */
struct follower {
	const char *subject;
	const char *leader;
};

/* Starts zeroed. */
struct comparison {
	struct pairs pairs; /* those that differ, weightiest first */
	struct pairs unsettled; /* those that may differ, likewise */
	SET_OF(struct follower) followers;
	/* The shares of time and the counts per second are over the elapsed time. */
	bool includes_suspend;
	bool has_unseen; /* one side may have missed a subject that the other has */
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
