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
	static const char pairs[] = "00010203040506070809"
				    "10111213141516171819"
				    "20212223242526272829"
				    "30313233343536373839"
				    "40414243444546474849"
				    "50515253545556575859"
				    "60616263646566676869"
				    "70717273747576777879"
				    "80818283848586878889"
				    "90919293949596979899";
	char *start = digits + DIGITS_SIZE - 1;

	*start = '\0';
	/* Two digits at a time, because this is a large part of a scrape. */
	do {
		start -= 2;
		memcpy(start, pairs + 2 * (value % 100), 2);
		value /= 100;
	} while (value);
	return start + (*start == '0');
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
