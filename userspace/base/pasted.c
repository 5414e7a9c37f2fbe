// SPDX-License-Identifier: GPL-2.0-only
#include <string.h>

#include "base/text.h"

#define DIGITS "0123456789"
#define ESCAPE '\033'

/* In UTF-8. The last byte of a character may be anything from that of @first to @last. */
static const struct {
	const char *first;
	unsigned char last;
	bool is_space;
} characters[] = {
	{ "\xc2\xa0", 0xa0, true }, /* no-break space */
	{ "\xe2\x80\x80", 0x8a, true }, /* spaces of fixed widths */
	{ "\xe2\x80\xaf", 0xaf, true }, /* narrow no-break space */
	{ "\xe2\x80\x8b", 0x8f, false }, /* zero width, and direction marks */
	{ "\xe2\x81\xa0", 0xa0, false }, /* word joiner */
	{ "\xef\xbb\xbf", 0xbf, false }, /* byte order mark */
};

bool pasted_may_apply(const char *bytes, size_t length)
{
	for (const char *lead = "[\033\xc2\xe2\xef"; *lead; lead++)
		if (memchr(bytes, *lead, length))
			return true;
	return false;
}

/* The length of the terminal's control sequence at @text, or 0. */
static size_t sequence_length(const char *text)
{
	size_t length = 2;

	if (text[0] != ESCAPE)
		return 0;
	if (text[1] == '(')
		return text[2] ? 3 : 0;
	if (text[1] != '[')
		return 0;
	while (text[length] >= ' ' && text[length] <= '?')
		length++;
	return text[length] >= '@' && text[length] <= '~' ? length + 1 : 0;
}

/* The length of one of those characters at @text, or 0. */
static size_t character_length(const char *text, bool *is_space)
{
	for (size_t i = 0; i < COUNT_OF(characters); i++) {
		const char *first = characters[i].first;
		const size_t end = strlen(first) - 1;

		if (!strncmp(text, first, end) &&
		    (unsigned char)text[end] >= (unsigned char)first[end] &&
		    (unsigned char)text[end] <= characters[i].last) {
			*is_space = characters[i].is_space;
			return end + 1;
		}
	}
	return 0;
}

void pasted_remove_formatting(char *line)
{
	char *out = line;

	while (*line) {
		bool is_space = false;
		const size_t length = (unsigned char)*line >= 0x80 ?
					      character_length(line, &is_space) :
					      sequence_length(line);

		if (!length)
			*out++ = *line++;
		else if (is_space)
			*out++ = ' ';
		line += length;
	}
	*out = '\0';
}

/* A message starts with its time, as in "[   12.345678]". */
char *pasted_kernel_message(char *line)
{
	for (char *at = strchr(line, '['); at; at = strchr(at + 1, '[')) {
		const char *seconds = at + 1 + strspn(at + 1, " ");
		const char *point = seconds + strspn(seconds, DIGITS);

		if (point > seconds && *point == '.' && strspn(point + 1, DIGITS) == 6 &&
		    point[7] == ']')
			return at;
	}
	return NULL;
}
