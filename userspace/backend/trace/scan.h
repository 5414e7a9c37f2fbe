/* SPDX-License-Identifier: GPL-2.0-only */
/* Taking text from the start of a line. Each moves *@at past what it takes. */
#ifndef SOCSTAT_TRACE_SCAN_H
#define SOCSTAT_TRACE_SCAN_H

#include <string.h>

#include "base/util.h"

#define BLANKS " \t"
#define DIGITS "0123456789"

static inline void skip_blanks(char **at)
{
	*at += strspn(*at, BLANKS);
}

static inline bool take(char **at, const char *word)
{
	if (strncmp(*at, word, strlen(word)) != 0)
		return false;
	*at += strlen(word);
	return true;
}

/* Skips a group in parentheses, if there is one. */
static inline void skip_parentheses(char **at)
{
	char *close;

	skip_blanks(at);
	close = **at == '(' ? strchr(*at, ')') : NULL;
	if (close)
		*at = close + 1;
	skip_blanks(at);
}

#endif
