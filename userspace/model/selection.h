/* SPDX-License-Identifier: GPL-2.0-only */
/* Which of the details that make many series the user wants to see. */
#ifndef SOCSTAT_MODEL_SELECTION_H
#define SOCSTAT_MODEL_SELECTION_H

#include "base/flags.h"

/* Starts zeroed, which lets every clock pass. */
struct clock_filter {
	struct words include;
	struct words exclude;
};

/* Starts zeroed. */
struct selection {
	struct clock_filter rates; /* the clocks that are broken down by rate */
	struct clock_filter cgroups; /* likewise; any glob implies @cgroup_rates */
	bool cgroup_rates;
	bool gpu_raw;
	bool skips_steady; /* no figures for a subject that is_steady */
};

/* A bit for each glob of a filter that has matched a clock. Starts zeroed. */
struct used_globs {
	uint64_t include, exclude;
};

/*
 * A glob matches the escaped @name, or SOURCE/NAME if it has a slash and @source is not
 * NULL. Those that match are added to @used, unless that is NULL.
 */
bool clock_filter_passes(const struct clock_filter *filter, const char *source, const char *name,
			 struct used_globs *used);

/* Names each glob that matched nothing, as an option --GROUP.include or --GROUP.exclude. */
void clock_filter_note_unused(const struct clock_filter *filter, const struct used_globs *used,
			      const char *group);

#endif
