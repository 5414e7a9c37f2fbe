// SPDX-License-Identifier: GPL-2.0-only
#include "model/selection.h"

#include <fnmatch.h>

#include "base/text.h"

static bool matches(const struct words *globs, const char *source,
		    const char *name)
{
	struct text path = { 0 };
	bool match = false;

	if (!globs->count)
		return false;
	text_printf(&path, "%s/%s", source, name);
	for (size_t i = 0; i < globs->count && !match; i++) {
		const char *glob = globs->items[i];

		match = !fnmatch(
			glob, strchr(glob, '/') ? text_string(&path) : name, 0);
	}
	text_free(&path);
	return match;
}

bool clock_filter_passes(const struct clock_filter *filter, const char *source,
			 const char *name)
{
	return !matches(&filter->exclude, source, name) &&
	       (!filter->include.count ||
		matches(&filter->include, source, name));
}
