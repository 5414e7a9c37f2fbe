/* SPDX-License-Identifier: GPL-2.0-only */
/* Small text files that people type, or that a spreadsheet saves. */
#ifndef SOCSTAT_BASE_TYPED_H
#define SOCSTAT_BASE_TYPED_H

#include "base/text.h"

struct typed_file {
	const char *title; /* for messages */
	struct text text;
	char *rest;
	size_t line; /* the number of the last one that was taken */
};

/* Ends the program if @path can't be read, or is no plain text of at most 8 MiB. */
struct typed_file typed_open(const char *path);

/* The next line, without its end or a byte-order mark; NULL after the last. */
char *typed_line(struct typed_file *file);

/* Ends the program with a message about the last line. */
PRINTF(3, 4)
_Noreturn void typed_die(const struct typed_file *file, int status, const char *format, ...);

#endif
