/* SPDX-License-Identifier: GPL-2.0-only */
/* Writing a recording, and reading a window of one. */
#ifndef SOCSTAT_RECORDING_RECORDING_H
#define SOCSTAT_RECORDING_RECORDING_H

#include "model/model.h"

/* Appends samples to a recording, within a bounded size. */

#define RECORDER_KEEP_MIN (64 << 10)

struct recorder;

/* Creates @folder if need be. Ends the program if it can't be used, or is in use. */
struct recorder *recorder_open(const char *folder, uint64_t interval_ns, uint64_t keep_bytes);

/* @model has a wall clock. A sample that can't be written is reported, and left out. */
void recorder_add(struct recorder *recorder, const struct model *model);

void recorder_close(struct recorder *recorder);

/*
 * Walks a window of a recording. A step is the time between two samples of one
 * session, or from a session's start to its first sample. It is in the window if
 * its middle is, so that windows which meet share no step.
 */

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

/* What grew in a window of a recording, as one model. */

/* Longer steps would save little. */
#define SUM_STRIDE_NS (120 * BILLION)

/* The two methods of a struct step_visitor. @context is a struct model that starts zeroed. */
void sum_add_step(const struct step *step, void *context);
void sum_add_gap(const struct gap *gap, void *context);

/* After the walk. False if it had no step. */
bool sum_finish(struct model *sum);

/* All three, for a zeroed @model, which stays so if this fails. */
bool sum_read(const char *folder, struct period period, struct model *model, struct error *error);

#endif
