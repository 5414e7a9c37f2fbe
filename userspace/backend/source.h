/* SPDX-License-Identifier: GPL-2.0-only */
/* Where totals come from. */
#ifndef SOCSTAT_SOURCE_H
#define SOCSTAT_SOURCE_H

#include "base/flags.h"
#include "model/model.h"
#include "backend/counting.h"

struct source;

struct backend {
	const char *name;
	/* Optional. Starts counting; whatever it keeps goes in @source->state. */
	bool (*open)(struct source *source, struct error *error);
	/* Fills a zeroed @model, and leaves it zeroed if it fails. */
	bool (*read)(struct source *source, struct model *model,
		     struct error *error);
	void (*close)(struct source *source); /* optional */
};

/* Starts zeroed; SOURCE_FLAGS fills in the first two. */
struct source {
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
 * Opens @source and fills a zeroed @model, or ends the program. With
 * @source->waits_for_module, a module that can't be read is reported instead,
 * and the result is false.
 */
bool source_open(struct source *source, struct model *model);

/* Fills a zeroed @model. A later read may succeed where this one fails. */
bool source_read(struct source *source, struct model *model,
		 struct error *error);

void source_close(struct source *source);

#endif
