/* SPDX-License-Identifier: GPL-2.0-only */
/* The cells of a table, by RFC 4180, with any separator. */
#ifndef SOCSTAT_CSV_H
#define SOCSTAT_CSV_H

#include "base/file.h"
#include "base/set.h"

/*
 * Splits the row that starts with @line into cells, which have no quotes or spaces left. A quoted
 * cell may go on in the next lines of @file. Without @file, a row that is not whole has no cells.
 */
struct strings csv_split(struct pool *pool, const char *line, char separator,
			 struct typed_file *file);

#endif
