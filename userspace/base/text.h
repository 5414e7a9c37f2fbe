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
#include "socstat/decimal.h"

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

/* The caller has written into that room, up to @end. */
static inline void text_end_at(struct text *text, const char *end)
{
	text->length = end - text->data;
}

/* These two add no terminator, and return where their text ends. */
static inline char *write_u64(char *out, uint64_t value)
{
	const uint32_t length = socstat_decimal_length(value);

	socstat_decimal_write(out, length, value);
	return out + length;
}

char *write_quoted(char *out, const char *string);

/* The most that write_quoted() writes. */
static inline size_t quoted_size(const char *string)
{
	return 2 * strlen(string) + 2;
}

static inline void text_add_bytes(struct text *text, const char *bytes, size_t length)
{
	memcpy(text_room(text, length), bytes, length);
	text->length += length;
}

static inline void text_add(struct text *text, const char *string)
{
	text_add_bytes(text, string, strlen(string));
}

/* Returns @digits. */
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
