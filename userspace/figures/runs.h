/* SPDX-License-Identifier: GPL-2.0-only */
/* A figure over several runs of one thing, and whether two such sets differ. */
#ifndef SOCSTAT_FIGURES_RUNS_H
#define SOCSTAT_FIGURES_RUNS_H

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
};

/* Takes over @model, and leaves it zeroed. Ends the program past RUNS_MAX. */
void runs_add(struct runs *runs, struct model *model);
void runs_free(struct runs *runs);

/* Fills a zeroed @sum with all of the runs, one after another. */
void runs_sum(const struct runs *runs, struct model *sum);

/* Of @subject, only the name, the type and absent_while_off are used, so it may be of any model. */
struct spread runs_spread(const struct runs *runs, const struct subject *subject,
			  const struct figure *figure, const void *item);

/* Whether the means differ by more than noise explains. With one run each, any difference does. */
bool spreads_differ(struct spread a, struct spread b);

#endif
