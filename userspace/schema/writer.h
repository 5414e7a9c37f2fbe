/* SPDX-License-Identifier: GPL-2.0-only */
/* Objects as the records of a snapshot. */
#ifndef SOCSTAT_SCHEMA_WRITER_H
#define SOCSTAT_SCHEMA_WRITER_H

#include "base/text.h"
#include "schema/kind.h"

/* Appends a line for each record of @root, and of every object below it. */
void records_write(struct text *out, const struct kind *kind, const void *root);

#endif
