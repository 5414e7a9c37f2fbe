/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * A growing string. Every output is made whole in one before any of it is
 * sent. printf() for each series would be most of a scrape's cost, hence the
 * plainer calls beside it.
 */
#ifndef SOCSTAT_TEXT_H
#define SOCSTAT_TEXT_H

#include <stdarg.h>
#include <string.h>

#include "base/util.h"

#define DIGITS_SIZE sizeof("18446744073709551615")

/* Starts zeroed. @data is terminated only by text_string(). */
struct text {
	char *data;
	size_t length;
	size_t capacity;
};

void text_grow(struct text *text, size_t room);

/* Makes room for @room bytes and a terminator, and says where they go. */
static inline char *text_room(struct text *text, size_t room)
{
	if (text->capacity - text->length <= room)
		text_grow(text, room);
	return text->data + text->length;
}

static inline void text_add_bytes(struct text *text, const char *bytes,
				  size_t length)
{
	memcpy(text_room(text, length), bytes, length);
	text->length += length;
}

static inline void text_add(struct text *text, const char *string)
{
	text_add_bytes(text, string, strlen(string));
}

/* Spells @value at the end of @digits, and returns where it starts. */
char *spell_u64(char digits[DIGITS_SIZE], uint64_t value);

void text_add_u64(struct text *text, uint64_t value);

/* A string for JSON or a label. Bytes beyond printable ASCII become '?'. */
void text_add_quoted(struct text *text, const char *string);

/* The caller frees it. */
PRINTF(1, 0) char *format_string(const char *format, va_list arguments);

PRINTF(2, 3) void text_printf(struct text *text, const char *format, ...);
char *text_string(struct text *text);
void text_free(struct text *text);

#endif
