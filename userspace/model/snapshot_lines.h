/* SPDX-License-Identifier: GPL-2.0-only */
/* Takes a snapshot's text in parts of any size, and gives its records to the parser. */
#ifndef SOCSTAT_MODEL_SNAPSHOT_LINES_H
#define SOCSTAT_MODEL_SNAPSHOT_LINES_H

#include "model/model.h"
#include "schema/parser.h"

struct snapshot_lines {
	bool is_from_module; /* so no terminal has touched it */
	uint64_t skipped_bytes; /* of the lines that were no record */

	/* Only snapshot_lines.c uses these. */
	struct model *model;
	const char *origin;
	struct error *error;
	struct parser parser;
	uint64_t number; /* of the last line */
	bool any_text, begun, ended, after_cr, after_free_text, warned, is_segment;
	struct text interrupted; /* a line up to the kernel message in it */
	char skipped_word[32]; /* the start of the last line, if it was skipped */
};

void snapshot_lines_start(struct snapshot_lines *lines, const char *origin, struct model *model,
			  struct error *error);

/*
 * Takes the whole lines at the start of @text, and removes them from it. With
 * @last it takes the rest too, and checks that the snapshot is complete.
 */
bool snapshot_lines_take(struct snapshot_lines *lines, struct text *text, bool last);

/* Returns @done. If that is false, the model is left zeroed. */
bool snapshot_lines_finish(struct snapshot_lines *lines, bool done);

#endif
