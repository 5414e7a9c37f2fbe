/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * An episode is a run of steps, with no gap, in each of which one owner capped
 * one clock.
 */
#ifndef SOCSTAT_RECORDING_EPISODES_H
#define SOCSTAT_RECORDING_EPISODES_H

#include "recording/steps.h"

struct episode {
	const char *subject; /* as in cpufreq/policy0 */
	const char *owner;
	/* By the wall clock. Exact, unless the cap came and went within one step. */
	uint64_t start_ns, end_ns;
	uint64_t capped_ns;
	double limit_cycles; /* the limit times @capped_ns; NAN if that is not known */
	const char *zone; /* the likeliest to have caused it; NULL if none was read */
	struct signed_number hottest; /* of that zone */
	bool unfinished; /* the cap still held at the last sample */
	uint64_t last_step;
};

/* Starts zeroed. */
struct episodes {
	struct set list; /* struct episode, in the order of their first steps */
	struct set latest; /* the last one of each subject and owner */
	uint64_t steps;
	struct pool pool; /* the caller frees it */
};

/* The step method of a struct step_visitor. @context is a struct episodes. */
void episodes_add_step(const struct step *step, void *context);

#endif
