/* SPDX-License-Identifier: GPL-2.0-only */
/* The lines of a trace's file, which may be compressed with gzip. */
#ifndef SOCSTAT_TRACE_LINES_H
#define SOCSTAT_TRACE_LINES_H

#include <zlib.h>

#include "base/util.h"

#define TRACE_LINE_SIZE 4096 /* the rest of a longer line is skipped */

struct trace_lines {
	char text[TRACE_LINE_SIZE];
	uint64_t number;
	bool ended; /* the line ended with a newline */
	bool too_long;

	/* Only lines.c uses these. */
	gzFile file;
	size_t length;
	uint64_t newlines;
	char first_character; /* of the file, after any blanks */
	bool control_bytes, after_atrace_heading;
};

/* Takes over @fd. @lines must be zeroed. */
void trace_lines_open(struct trace_lines *lines, int fd);
void trace_lines_close(struct trace_lines *lines);

/* Reads the next line. False at the end of the file, and after an error. */
bool trace_lines_next(struct trace_lines *lines);

/*
 * These give what follows the file's name in a message, or NULL if all is well.
 * The first says whether this line shows that the file is not text. The second
 * guesses what a file is whose lines turned out not to be a trace.
 */
const char *trace_lines_not_text(struct trace_lines *lines, bool any_event);
const char *trace_lines_other_format(const struct trace_lines *lines);

/* After the last line: why reading failed, or NULL. A truncated gzip sets @cut_off. */
const char *trace_lines_error(const struct trace_lines *lines, bool *cut_off);

#endif
