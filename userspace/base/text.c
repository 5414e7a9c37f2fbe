// SPDX-License-Identifier: GPL-2.0-only
#include "base/text.h"

#include <stdio.h>
#include <string.h>

char *text_room(struct text *text, size_t room)
{
	if (text->capacity - text->length <= room) {
		text->capacity = text->length + text->length / 2 + room + 256;
		text->data = allocated(realloc(text->data, text->capacity));
	}
	return text->data + text->length;
}

void text_add_bytes(struct text *text, const char *bytes, size_t length)
{
	memcpy(text_room(text, length), bytes, length);
	text->length += length;
}

void text_add(struct text *text, const char *string)
{
	text_add_bytes(text, string, strlen(string));
}

void text_add_char(struct text *text, char c)
{
	*text_room(text, 1) = c;
	text->length++;
}

char *spell_u64(char digits[DIGITS_SIZE], uint64_t value)
{
	char *at = digits + DIGITS_SIZE - 1;

	*at = '\0';
	do {
		*--at = (char)('0' + value % 10);
	} while (value /= 10);
	return at;
}

void text_add_u64(struct text *text, uint64_t value)
{
	char digits[DIGITS_SIZE];

	text_add(text, spell_u64(digits, value));
}

void text_add_quoted(struct text *text, const char *string)
{
	char *out = text_room(text, 2 * strlen(string) + 2);

	*out++ = '"';
	for (; *string; string++) {
		if (*string == '"' || *string == '\\')
			*out++ = '\\';
		*out++ = (char)(*string >= ' ' && *string <= '~' ? *string : '?');
	}
	*out++ = '"';
	text->length = out - text->data;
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

void text_add_list(struct text *text, const char *const *words, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		if (i)
			text_add(text, i + 1 < count ? ", " : " and ");
		text_add(text, words[i]);
	}
}
