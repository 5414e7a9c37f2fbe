/* SPDX-License-Identifier: GPL-2.0-only */
/* A table of measured runs, in CSV as a script or a spreadsheet saves it. */
#ifndef SOCSTAT_ENERGY_RUNS_H
#define SOCSTAT_ENERGY_RUNS_H

#include "base/set.h"

struct measured_run {
	uint64_t rate;
	double busy_cpus; /* the mean number */
	double watts;
};

/* Returns a list of struct measured_run, or ends the program. */
struct set runs_read(const char *path, struct pool *pool);

#endif
