/* SPDX-License-Identifier: GPL-2.0-only */
/* The back ends, and the input that chooses one and reads totals from it. */
#ifndef SOCSTAT_BACKEND_BACKEND_H
#define SOCSTAT_BACKEND_BACKEND_H

#include "model/selection.h"
#include "recording/format.h"
#include "recording/recording.h"

/* The module's parameters, for when the reader counts in its place. */

/* Starts zeroed. */
struct counting {
	struct clock_filter filter;
	const char *max_clocks;
	const char *vendor_unit;
};

static inline bool counting_is_given(const struct counting *counting)
{
	return counting->filter.include.count || counting->filter.exclude.count ||
	       counting->max_clocks || counting->vendor_unit;
}

struct input;

struct backend {
	const char *name;
	/* Optional. Starts counting; whatever it keeps goes in @input->state. */
	bool (*open)(struct input *input, struct error *error);
	/* Fills a zeroed @model, and leaves it zeroed if it fails. */
	bool (*read)(struct input *input, struct model *model, struct error *error);
	void (*close)(struct input *input); /* optional */
};

/* Starts zeroed; INPUT_FLAGS fills in the first six. */
struct input {
	const char *file;
	const char *backend_name;
	const char *since, *until;
	const char *power_file;
	struct words meters;
	struct counting counting; /* COUNTING_FLAGS fills it in */
	bool watching; /* the caller reads more than once, over time */
	bool waits_for_module; /* it may be loaded later, so start without it */
	bool runs_command; /* which must not inherit a loss of privileges */
	bool skips_sensors; /* the next read needs no temperatures, and must be quick */
	bool is_for_metrics; /* nothing else will be made of the next read */
	bool quiet; /* standard error carries data, so say only what is unusual */
	const struct backend *backend;
	void *state;
	bool down; /* the last read failed, and that has been reported */
	struct model power_tables; /* from @power_file */
	struct period period; /* of a recording */
	visit_step *on_step; /* optional: it gets each step of that, with @step_context */
	void *step_context;
	struct model earlier; /* from --since FILE; each reading is what grew since then */
};

/*
 * Opens @input and fills a zeroed @model, or ends the program. With
 * @input->waits_for_module, a module that can't be read is reported instead,
 * and the result is false.
 */
bool input_open(struct input *input, struct model *model);

/* Fills a zeroed @model. A later read may succeed where this one fails. */
bool input_read(struct input *input, struct model *model, struct error *error);

/* The same, for a daemon: logs when reads start to fail, and when they work again. */
bool input_read_or_note(struct input *input, struct model *model, struct error *error);

/* Says which time a reading covers, as in "since counting began". */
const char *input_span(const struct input *input);

void input_close(struct input *input);

bool is_recording(const char *path);

/* That, or a window of what a server has recorded. */
bool input_is_recording(const struct input *input);

/* What a server and its client agree on. */
#define RECORDING_PATH "/recording/"
#define HTTP_FORBIDDEN_HOST 403

/* For another socstat's http://HOST:PORT, and for a window of a recording. */
extern const struct backend remote_backend OPTIONAL, recording_backend OPTIONAL;

/* The --since and --until flags, for a command that reads nothing but the recording @folder. */
struct period period_of_recording(const char *folder, const char *since, const char *until);

#endif
