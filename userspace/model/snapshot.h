/* SPDX-License-Identifier: GPL-2.0-only */
/* The text that docs/reference.md describes. */
#ifndef SOCSTAT_SNAPSHOT_H
#define SOCSTAT_SNAPSHOT_H

#include "model/model.h"

#define SNAPSHOT_DEVICE "/dev/socstat"
/* The module's buffer can't be larger than this. */
#define SNAPSHOT_GIB_MAX 2
/* The limit on the text that is no record, and so on one line. */
#define SNAPSHOT_SKIPPED_MIB_MAX 16

/*
 * Fills a zeroed @model from the @length bytes at @data, which it overwrites,
 * with one byte more. Errors call the text @origin, and leave @model zeroed.
 */
bool snapshot_parse(char *data, size_t length, const char *origin, struct model *model,
		    struct error *error);

/*
 * Likewise from a file, of which it holds only a small part at a time. Sets the
 * error's cause: EFBIG past a limit, and 0 for a mistake in the text.
 */
bool snapshot_read(const char *path, struct model *model, struct error *error);

/* Appends text from which snapshot_parse() makes the same model. */
void snapshot_write(struct text *out, const struct model *model);

#endif
