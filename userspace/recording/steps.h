/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Walks a window of a recording. A step is the time between two samples of one
 * session, or from a session's start to its first sample. It is in the window if
 * its middle is, so that windows which meet share no step.
 */
#ifndef SOCSTAT_RECORDING_STEPS_H
#define SOCSTAT_RECORDING_STEPS_H

#include "model/gap.h"

/* In wall-clock nanoseconds. */
struct period {
	struct number since, until;
};

struct step {
	const struct model *interval;
	const struct model *totals; /* the sample at its end */
	const struct model *earlier; /* the sample at its start; NULL if it @starts_session */
	uint64_t start_ns, end_ns; /* by the wall clock at its end */
	bool starts_session;
	bool follows_on; /* from the step before, with no gap */
	bool spans_gap; /* samples are missing, so it is much longer than the others */
};

struct step_visitor {
	void (*step)(const struct step *step, void *context);
	void (*gap)(const struct gap *gap, void *context); /* optional */
	void *context;
	/* Steps are joined up to about this length, which saves parsing the samples between. */
	uint64_t stride_ns;
	bool skips_intervals; /* it needs only the samples */
};

/* Fails if @folder is no recording. A window with no step is no failure. */
bool steps_walk(const char *folder, struct period period, const struct step_visitor *visitor,
		struct error *error);

/* For a window in which steps_walk() found no step. Says which times the recording has. */
bool steps_explain_none(const char *folder, struct error *error);

/* The wall clock of the recording's first and last samples. Both are unknown if it has none. */
struct period steps_extent(const char *folder);

#endif
