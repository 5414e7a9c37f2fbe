// SPDX-License-Identifier: GPL-2.0-only
#include "model/selection.h"

#include <fnmatch.h>
#include <string.h>

#include "base/text.h"

_Static_assert(WORDS_MAX <= 64, "each glob needs a bit");

/* A bit for each of @globs that matches. */
static uint64_t matches(const struct words *globs, const char *source, const char *name)
{
	struct text path = { 0 };
	uint64_t found = 0;

	if (!globs->count)
		return 0;
	text_printf(&path, "%s%s%s", source ? source : "", source ? "/" : "", name);
	for (size_t i = 0; i < globs->count; i++) {
		const char *glob = globs->items[i];

		if (!fnmatch(glob, strchr(glob, '/') ? text_string(&path) : name, 0))
			found |= UINT64_C(1) << i;
	}
	text_free(&path);
	return found;
}

bool clock_filter_passes(const struct clock_filter *filter, const char *source, const char *name,
			 struct used_globs *used)
{
	const uint64_t include = matches(&filter->include, source, name);
	const uint64_t exclude = matches(&filter->exclude, source, name);

	if (used) {
		used->include |= include;
		used->exclude |= exclude;
	}
	return !exclude && (include || !filter->include.count);
}

static void note_unused(const struct words *globs, uint64_t used, const char *group,
			const char *option)
{
	for (size_t i = 0; i < globs->count; i++)
		if (!(used >> i & 1))
			note("no %s matches --%s.%s '%s'",
			     strcmp(group, "cgroup") ? "clock" : group, group, option,
			     globs->items[i]);
}

void clock_filter_note_unused(const struct clock_filter *filter, const struct used_globs *used,
			      const char *group)
{
	note_unused(&filter->include, used->include, group, "include");
	note_unused(&filter->exclude, used->exclude, group, "exclude");
}
