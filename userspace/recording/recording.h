/* SPDX-License-Identifier: GPL-2.0-only */
/* Writing a recording, and reading a window of one. */
#ifndef SOCSTAT_RECORDING_RECORDING_H
#define SOCSTAT_RECORDING_RECORDING_H

#include "model/model.h"

/* Appends samples to a recording, within a bounded size. */

#define RECORDER_KEEP_MIN (64 << 10)

struct recorder;

/*
 * Creates @folder if need be. Ends the program if it can't be used, or is in use. With 0 for
 * @keep_bytes, the recording keeps the size that it had.
 */
struct recorder *recorder_open(const char *folder, uint64_t interval_ns, uint64_t keep_bytes);

/* @model has a wall clock. A sample that can't be written is reported, and left out. */
void recorder_add(struct recorder *recorder, const struct model *model);

/* Whether it wrote any sample. */
bool recorder_close(struct recorder *recorder);

/* Wherever a folder is read, so can one such file be. */
OPTIONAL bool recording_is_segment(const char *path);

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

typedef void visit_step(const struct step *step, void *context);

/* The end of a segment, from which a later walk can go on without reading it. */
struct bookmark {
	uint64_t id[5]; /* of the segment, and the one before */
	struct period steps; /* that end in it; unknown if the walk did not have them all */
	uint64_t slack_ns;
	struct text sample; /* its last, compressed */
};

struct step_visitor {
	visit_step *step;
	void (*gap)(const struct gap *gap, void *context); /* optional */
	/*
	 * Optional, for a visitor that keeps what it made of each segment. The first takes over
	 * @mark. The second finds the one with @key's id, if its steps are all in the window, and
	 * acts as if they had been visited.
	 */
	void (*end_segment)(struct bookmark *mark, void *context);
	const struct bookmark *(*recall)(const struct bookmark *key, void *context);
	void *context;
	const _Atomic bool *is_cancelled; /* optional; another thread may set it */
	/* Steps are joined up to about this length, which saves parsing the samples between. */
	uint64_t stride_ns;
	bool skips_intervals; /* it needs only the samples */
	bool is_public_only; /* it is given no restricted totals */
};

/* Fails if @folder is no recording. A window with no step is no failure. */
bool steps_walk(const char *folder, struct period period, const struct step_visitor *visitor,
		struct error *error);

/* For a window in which steps_walk() found no step. Says which times the recording has. */
bool recording_explain_no_step(const char *folder, struct error *error);

/* The wall clock at some of a recording's samples. Each is unknown if there is none. */
struct extent {
	struct number first, last, last_dated;
	uint64_t last_boot_ns; /* when the boot of @last began */
};

struct extent recording_extent(const char *folder);

/* What grew in a window of a recording, as one model. */

/* The two methods of a struct step_visitor. @context is a struct model that starts zeroed. */
void sum_add_step(const struct step *step, void *context);
void sum_add_gap(const struct gap *gap, void *context);

/* After the walk. False if it had no step. */
bool sum_finish(struct model *sum);

/* All three, for a zeroed @model, which stays so if this fails. @also may be NULL. */
bool sum_read(const char *folder, struct period period, visit_step *also, void *context,
	      struct model *model, struct error *error);

#endif
