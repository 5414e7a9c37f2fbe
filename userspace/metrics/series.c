// SPDX-License-Identifier: GPL-2.0-only
#include "metrics/series.h"

#include <string.h>

const char *family_suffix(const struct family *family)
{
	static const char *const suffixes[] = {
		[FAMILY_COUNTER] = "_total", [FAMILY_GAUGE] = "", [FAMILY_INFO] = "_info"
	};

	return suffixes[family->type];
}

/* The model keeps whole numbers, so it has @parts of them to some units. */
static const struct metric_unit {
	const char *name;
	uint32_t parts;
} units[] = {
	{ "seconds", BILLION }, { "celsius", 1000 }, { "joules", MILLION },
	{ "bytes", 1 },		{ "hertz", 1 },	     { "", 1 },
};

static const struct metric_unit *unit_of(const struct family *family)
{
	const char *last_word = strrchr(family->name, '_') + 1;
	const struct metric_unit *unit = units;

	while (*unit->name && strcmp(unit->name, last_word) != 0)
		unit++;
	return unit;
}

const char *family_unit(const struct family *family)
{
	return unit_of(family)->name;
}

uint32_t family_unit_parts(const struct family *family)
{
	return unit_of(family)->parts;
}
