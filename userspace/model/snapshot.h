/* SPDX-License-Identifier: GPL-2.0-only */
/* The text that docs/snapshot.md describes. */
#ifndef SOCSTAT_SNAPSHOT_H
#define SOCSTAT_SNAPSHOT_H

#include "model/model.h"
#include "base/text.h"

#define SNAPSHOT_DEVICE "/dev/socstat"
#define SNAPSHOT_MIB_MAX 16

/*
 * Fills a zeroed @model from the @length bytes at @data, which it overwrites,
 * with one byte more. Errors call the text @origin, and leave @model zeroed.
 */
bool snapshot_parse(char *data, size_t length, const char *origin,
		    struct model *model, struct error *error);

/* Likewise, from a file. */
bool snapshot_read(const char *path, struct model *model, struct error *error);

/* Appends text from which snapshot_parse() makes the same model. */
void snapshot_write(struct text *out, const struct model *model);

#endif
