/* SPDX-License-Identifier: GPL-2.0-only */
/* The interface that each back end implements, and the options that it is given. */
#ifndef SOCSTAT_BACKEND_BACKEND_H
#define SOCSTAT_BACKEND_BACKEND_H

#include "base/flags.h"
#include "model/model.h"
#include "backend/counting.h"
#include "recording/steps.h"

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
	bool quiet; /* standard error carries data, so say only what is unusual */
	const struct backend *backend;
	void *state;
	bool down; /* the last read failed, and that has been reported */
	struct model power_tables; /* from @power_file */
	struct period period; /* of a recording */
	struct model earlier; /* from --since FILE; each reading is what grew since then */
};

#endif
