// SPDX-License-Identifier: GPL-2.0-only
#include "metrics/series.h"

#include <string.h>

const char *family_suffix(const struct family *family)
{
	static const char *const suffixes[] = { [FAMILY_COUNTER] = "_total",
						[FAMILY_GAUGE] = "",
						[FAMILY_INFO] = "_info" };

	return suffixes[family->type];
}

const char *family_unit(const struct family *family)
{
	const char *last_word = strrchr(family->name, '_') + 1;

	if (!strcmp(last_word, "seconds") || !strcmp(last_word, "bytes") ||
	    !strcmp(last_word, "hertz"))
		return last_word;
	return "";
}
