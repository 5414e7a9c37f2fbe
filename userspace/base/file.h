/* SPDX-License-Identifier: GPL-2.0-only */
/* Whole files, in and out. */
#ifndef SOCSTAT_FILE_H
#define SOCSTAT_FILE_H

#include <sys/types.h>

#include "base/text.h"

/* Opens a file for reading, as open() does; "-" is standard input. */
int file_open(const char *path);

/* What a message calls that file. */
const char *file_title(const char *path);

/* Appends the next part of a file to @text, and returns as read() does. */
ssize_t file_read_some(int fd, struct text *text);

/*
 * Appends a file to @text; "-" is standard input. On failure errno says why,
 * and is EFBIG for a file of more than @limit bytes.
 */
bool file_read(const char *path, size_t limit, struct text *text);

/* Readers of @path see the old contents or the new, even after a power cut. */
bool file_replace(const char *path, const struct text *text, struct error *error);

/* Ends the program if file_replace() is sure to fail. */
void file_check_replaceable(const char *path);

/* On failure errno says why. */
bool file_write(int fd, const struct text *text);

/* Writes @text to standard output and frees it, or ends the program. */
void print_text(struct text *text);

/*
 * For the value of an --output option, where NULL and "-" are standard output. The
 * first is file_check_replaceable(). The second writes and frees @text, or ends the program.
 */
void output_check(const char *path);
void output_text(const char *path, struct text *text);

#endif
