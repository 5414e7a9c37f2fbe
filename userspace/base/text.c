// SPDX-License-Identifier: GPL-2.0-only
#include "base/text.h"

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
	char *start = digits + DIGITS_SIZE - 1;

	*start = '\0';
	do {
		*--start = (char)('0' + value % 10);
		value /= 10;
	} while (value);
	return start;
}

void text_add_u64(struct text *text, uint64_t value)
{
	char digits[DIGITS_SIZE];
	const char *start = spell_u64(digits, value);

	text_add_bytes(text, start, digits + DIGITS_SIZE - 1 - start);
}

void text_add_quoted(struct text *text, const char *string)
{
	char *out = text_room(text, 2 * strlen(string) + 2);

	*out++ = '"';
	for (; *string; string++) {
		char c = *string;

		if (c == '"' || c == '\\')
			*out++ = '\\';
		else if (c < ' ' || c > '~')
			c = '?';
		*out++ = c;
	}
	*out++ = '"';
	text->length = out - text->data;
}

char *format_string(const char *format, va_list arguments)
{
	char *string;

	return allocated(vasprintf(&string, format, arguments) < 0 ? NULL :
								     string);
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
