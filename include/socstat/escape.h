/* SPDX-License-Identifier: GPL-2.0-only */
/* Shared with the reader, so that a name is spelled one way everywhere. */
#ifndef SOCSTAT_ESCAPE_H
#define SOCSTAT_ESCAPE_H

#include "socstat/types.h"

#define SOCSTAT_ESCAPED_SIZE(length) (3 * (length) + 2)

static inline bool socstat_is_plain(char c, bool first)
{
	if ((c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c == '_')
		return true;
	/* "." and ".." can't be folders, and "-" is the snapshot's unknown. */
	if (c == '.' || c == '-')
		return !first;
	return (c >= 'A' && c <= 'Z') || strchr("@:+,#=", c);
}

static inline char *socstat_escape_all_but(char kept, char *out, size_t size, const char *name)
{
	static const char hex[] = "0123456789ABCDEF";
	size_t length = 0;

	if (!*name)
		out[length++] = '%';
	for (; *name && length + 3 < size; name++) {
		if (*name == kept || socstat_is_plain(*name, !length)) {
			out[length++] = *name;
			continue;
		}
		out[length++] = '%';
		out[length++] = hex[(u8)*name >> 4];
		out[length++] = hex[*name & 0xf];
	}
	out[length] = '\0';
	return out;
}

/*
 * Spell @name so that it is a file name, a shell word and a label. Distinct
 * names stay distinct if @size is SOCSTAT_ESCAPED_SIZE(strlen(@name)) or more;
 * with less, the result is cut short.
 */
static inline char *socstat_escape(char *out, size_t size, const char *name)
{
	return socstat_escape_all_but('\0', out, size, name);
}

/* The same, but slashes stay. */
static inline char *socstat_escape_path(char *out, size_t size, const char *path)
{
	return socstat_escape_all_but('/', out, size, path);
}

#endif
