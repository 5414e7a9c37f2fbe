/* SPDX-License-Identifier: GPL-2.0-only */
/* The findings of a recording, from its episodes. Its memory doesn't grow with their number. */
#ifndef SOCSTAT_FINDINGS_TIMELINE_H
#define SOCSTAT_FINDINGS_TIMELINE_H

#include "findings/episodes.h"

/* Starts zeroed. */
struct timeline {
	SET_OF(struct tally) tallies;
	struct pool pool;
};

/* A take_episode. @context is a struct timeline. */
void timeline_add(const struct episode *episode, void *context);

/* Fills a zeroed @findings. @sum is the window's totals, and must outlast it. */
void timeline_findings(const struct timeline *timeline, const struct model *sum,
		       struct findings *findings);

void timeline_free(struct timeline *timeline);

#endif
