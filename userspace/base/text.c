// SPDX-License-Identifier: GPL-2.0-only
#include "base/text.h"

#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void text_grow(struct text *text, size_t room)
{
	text->capacity = text->length + text->length / 2 + room + 256;
	text->data = allocated(realloc(text->data, text->capacity));
}

char *spell_u64(char digits[DIGITS_SIZE], uint64_t value)
{
	*write_u64(digits, value) = '\0';
	return digits;
}

void text_add_u64(struct text *text, uint64_t value)
{
	text_end_at(text, write_u64(text_room(text, DIGITS_SIZE), value));
}

char *write_quoted(char *out, const char *string)
{
	static const bool is_plain[UCHAR_MAX + 1] = { [' ' ... '!'] = true,
						      ['#' ... '['] = true,
						      [']' ... '~'] = true };

	*out++ = '"';
	for (;;) {
		unsigned char c;

		while (is_plain[c = *string++])
			*out++ = (char)c;
		if (!c)
			break;
		if (c == '"' || c == '\\')
			*out++ = '\\';
		else
			c = '?';
		*out++ = (char)c;
	}
	*out++ = '"';
	return out;
}

void text_add_quoted(struct text *text, const char *string)
{
	text_end_at(text, write_quoted(text_room(text, quoted_size(string)), string));
}

char *format_string(const char *format, va_list arguments)
{
	char *string;

	return allocated(vasprintf(&string, format, arguments) < 0 ? NULL : string);
}

void text_printf(struct text *text, const char *format, ...)
{
	va_list arguments;
	char *string;

	va_start(arguments, format);
	string = format_string(format, arguments);
	va_end(arguments);
	text_add(text, string);
	free(string);
}

char *text_string(struct text *text)
{
	*text_room(text, 0) = '\0';
	return text->data;
}

void text_free(struct text *text)
{
	free(text->data);
	*text = (struct text){ 0 };
}
