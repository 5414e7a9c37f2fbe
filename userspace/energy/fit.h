/* SPDX-License-Identifier: GPL-2.0-only */
/* Fits watts = base + busy x CPUs to the runs at one rate, with no negative term. */
#ifndef SOCSTAT_ENERGY_FIT_H
#define SOCSTAT_ENERGY_FIT_H

#include "energy/runs.h"

/* What least squares needs of the runs, with x the busy CPUs and y the watts. Starts zeroed. */
struct fit_sums {
	double count, x, y, xx, xy;
};

struct fit {
	double base_watts, busy_watts;
	bool tells_apart; /* if not, one term has all of the power */
};

/* A @weight of -1 takes the run out again. */
void fit_add(struct fit_sums *sums, const struct measured_run *run, double weight);

/* @sums has at least one run. */
struct fit fit_solve(const struct fit_sums *sums);

#endif
