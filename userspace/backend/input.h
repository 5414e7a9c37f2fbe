/* SPDX-License-Identifier: GPL-2.0-only */
/* Where totals come from. */
#ifndef SOCSTAT_BACKEND_INPUT_H
#define SOCSTAT_BACKEND_INPUT_H

#include "base/flags.h"
#include "model/model.h"
#include "backend/counting.h"

struct input;

struct backend {
	const char *name;
	/* Optional. Starts counting; whatever it keeps goes in @input->state. */
	bool (*open)(struct input *input, struct error *error);
	/* Fills a zeroed @model, and leaves it zeroed if it fails. */
	bool (*read)(struct input *input, struct model *model,
		     struct error *error);
	void (*close)(struct input *input); /* optional */
};

/* Starts zeroed; INPUT_FLAGS fills in the first two. */
struct input {
	const char *file;
	const char *backend_name;
	struct counting counting; /* COUNTING_FLAGS fills it in */
	bool watching; /* the caller reads more than once, over time */
	bool waits_for_module; /* it may be loaded later, so start without it */
	bool runs_command; /* which must not inherit a loss of privileges */
	bool quiet; /* standard error carries data, so don't name the choice */
	const struct backend *backend;
	void *state;
};

/*
 * Opens @input and fills a zeroed @model, or ends the program. With
 * @input->waits_for_module, a module that can't be read is reported instead,
 * and the result is false.
 */
bool input_open(struct input *input, struct model *model);

/* Fills a zeroed @model. A later read may succeed where this one fails. */
bool input_read(struct input *input, struct model *model, struct error *error);

void input_close(struct input *input);

#endif
