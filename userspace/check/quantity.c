// SPDX-License-Identifier: GPL-2.0-only
#include "check/quantity.h"

#include <math.h>
#include <stdio.h>
#include <strings.h>

static const struct suffix {
	char text[6];
	uint8_t unit;
	double factor;
} suffixes[] = {
	/* clang-format off */
	{ "Hz", UNIT_HERTZ, 1 }, { "kHz", UNIT_HERTZ, 1e3 }, { "MHz", UNIT_HERTZ, 1e6 }, { "GHz", UNIT_HERTZ, 1e9 },
	{ "%", UNIT_SHARE, 0.01 }, { "pts", UNIT_SHARE, 0.01 },
	{ "us", UNIT_SECONDS, 1e-6 }, { "ms", UNIT_SECONDS, 1e-3 }, { "s", UNIT_SECONDS, 1 },
	{ "m", UNIT_SECONDS, 60 }, { "min", UNIT_SECONDS, 60 }, { "h", UNIT_SECONDS, 3600 },
	{ "/s", UNIT_PER_SECOND, 1 }, { "k/s", UNIT_PER_SECOND, 1e3 }, { "M/s", UNIT_PER_SECOND, 1e6 },
	{ "G/s", UNIT_PER_SECOND, 1e9 },
	{ "B/s", UNIT_BYTES_PER_SECOND, 1 }, { "kB/s", UNIT_BYTES_PER_SECOND, 1e3 },
	{ "MB/s", UNIT_BYTES_PER_SECOND, 1e6 }, { "GB/s", UNIT_BYTES_PER_SECOND, 1e9 },
	{ "C", UNIT_CELSIUS, 1 }, { "\302\260C", UNIT_CELSIUS, 1 },
	{ "mJ", UNIT_JOULES, 1e-3 }, { "J", UNIT_JOULES, 1 }, { "kJ", UNIT_JOULES, 1e3 }, { "Wh", UNIT_JOULES, 3600 },
	{ "mW", UNIT_WATTS, 1e-3 }, { "W", UNIT_WATTS, 1 },
	/* clang-format on */
};

bool quantity_parse(const char *text, enum unit unit, double *value, struct error *error)
{
	char choices[64] = "", *rest;

	*value = strtod(text, &rest);
	if (rest == text || !isfinite(*value))
		return fail(error, "'%s' is not a number", text);
	rest += strspn(rest, " ");
	if (!*rest && unit == UNIT_SHARE && fabs(*value) > 1)
		return fail(error, "a bare share is from 0 to 1; for a percentage write %s%%",
			    text);
	if (!*rest && unit == UNIT_HERTZ && *value != 0 && fabs(*value) < BARE_HERTZ_MIN)
		return fail(error, "a bare rate is in Hz; give a unit, as in %sMHz", text);
	if (!*rest)
		return true;
	for (const struct suffix *suffix = suffixes; suffix < suffixes + COUNT_OF(suffixes);
	     suffix++) {
		if (suffix->unit != unit)
			continue;
		if (!strcasecmp(rest, suffix->text)) {
			*value *= suffix->factor;
			return true;
		}
		if (*suffix->text != '\302')
			snprintf(choices + strlen(choices), sizeof(choices) - strlen(choices),
				 " %.5s", suffix->text);
	}
	return fail(error, "'%s' is no unit of this figure, which takes%s", rest,
		    *choices ? choices : " a bare number");
}
