/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * An episode is a run of steps, with no gap, in each of which one owner capped
 * one clock.
 */
#ifndef SOCSTAT_SUBJECTS_CLOCK_EPISODES_H
#define SOCSTAT_SUBJECTS_CLOCK_EPISODES_H

#include "base/screen.h"
#include "recording/recording.h"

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

struct episode_list {
	SET_OF(struct episode);
};

/* Starts zeroed. */
struct episodes {
	struct episode_list list; /* in the order of their first steps */
	struct episode_list latest; /* the last one of each subject and owner */
	uint64_t steps;
	struct pool pool; /* the caller frees it */
};

/* The step method of a struct step_visitor. @context is a struct episodes. */
void episodes_add_step(const struct step *step, void *context);

void episode_list_write(struct screen *screen, const struct episode_list *episodes);
void episode_list_write_tsv(struct text *out, const struct episode_list *episodes);

/* The member "episodes" of a JSON object. */
void episode_list_write_json(struct text *out, const struct episode_list *episodes);

#endif
