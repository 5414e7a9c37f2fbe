/* SPDX-License-Identifier: GPL-2.0-only */
/* Files, in and out. */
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

/* Who may read a file that is written. */
enum readers {
	READERS_ANY, /* as the umask, or the file that it replaces, says */
	READERS_OWNER, /* and its group, if the file that it replaces was for those two alone */
};

/* Readers of @path see the old contents or the new, even after a power cut. */
bool file_replace(const char *path, const struct text *text, enum readers readers,
		  struct error *error);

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
void output_text_for(enum readers readers, const char *path, struct text *text);

static inline void output_text(const char *path, struct text *text)
{
	output_text_for(READERS_ANY, path, text);
}

/* One gzip member at a time. */

enum gzip_effort {
	GZIP_FAST,
	GZIP_SMALL,
};

void gzip_write(struct text *out, const struct text *plain, enum gzip_effort effort);

enum gzip_result {
	GZIP_DONE,
	GZIP_CUT_OFF,
	GZIP_DAMAGED, /* or it holds more than the limit */
};

/* Appends what the member at @data holds, and says in @used how long that member is. */
enum gzip_result gzip_read(struct text *out, const char *data, size_t length, size_t limit,
			   size_t *used);

/* Small text files that people type, or that a spreadsheet saves. */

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
