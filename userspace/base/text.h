/* SPDX-License-Identifier: GPL-2.0-only */
/* A growing string. Every output is made whole in one before any of it is sent. */
#ifndef SOCSTAT_TEXT_H
#define SOCSTAT_TEXT_H

#include <stdarg.h>

#include "base/util.h"

#define DIGITS_SIZE sizeof("18446744073709551615")

/* Starts zeroed. @data is terminated only by text_string(). */
struct text {
	char *data;
	size_t length;
	size_t capacity;
};

/* Makes room for @room bytes and a terminator, and says where they go. */
char *text_room(struct text *text, size_t room);

void text_add_bytes(struct text *text, const char *bytes, size_t length);
void text_add(struct text *text, const char *string);
void text_add_char(struct text *text, char c);

/* Returns where in @digits the number starts. */
char *spell_u64(char digits[DIGITS_SIZE], uint64_t value);

void text_add_u64(struct text *text, uint64_t value);

/* A string for JSON or a label. Bytes beyond printable ASCII become '?'. */
void text_add_quoted(struct text *text, const char *string);

/* The caller frees it. */
PRINTF(1, 0) char *format_string(const char *format, va_list arguments);

PRINTF(2, 3) void text_printf(struct text *text, const char *format, ...);
char *text_string(struct text *text);
void text_free(struct text *text);

/* What terminals, chats and serial consoles add to the text that passes through them. */

/* A quick test. If it is false, the functions below find nothing in these bytes. */
bool pasted_may_apply(const char *bytes, size_t length);

/* Removes colour codes and invisible characters, and makes each kind of space plain. */
void pasted_remove_formatting(char *line);

/* Where a message of the kernel's log starts in @line, or NULL. */
char *pasted_kernel_message(char *line);

/* As in "a, b and c". */
void text_add_list(struct text *text, const char *const *words, size_t count);

#endif
