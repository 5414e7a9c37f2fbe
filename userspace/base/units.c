// SPDX-License-Identifier: GPL-2.0-only
#include "base/units.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

const char *unit_name(enum unit unit)
{
	static const char *const names[] = {
		[UNIT_HERTZ] = "hertz",
		[UNIT_RAW_RATE] = "raw",
		[UNIT_SHARE] = "share",
		[UNIT_RATIO] = "ratio",
		[UNIT_SECONDS] = "seconds",
		[UNIT_PER_SECOND] = "per_second",
		[UNIT_BYTES_PER_SECOND] = "bytes_per_second",
		[UNIT_CELSIUS] = "celsius",
		[UNIT_COUNT] = "count",
		[UNIT_JOULES] = "joules",
		[UNIT_WATTS] = "watts",
	};

	return names[unit];
}

PRINTF(1, 2) static struct formatted formatted(const char *format, ...)
{
	struct formatted result;
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(result.text, sizeof(result.text), format, arguments);
	va_end(arguments);
	return result;
}

static struct formatted format_scaled(double value, const char *unit)
{
	static const char *const prefixes[] = { "", "k", "M", "G", "T" };
	size_t i = 0;

	for (; value >= 999.5 && i + 1 < COUNT_OF(prefixes); i++)
		value /= 1000;
	return formatted("%.3g %s%s", value, prefixes[i], unit);
}

struct formatted format_count(double count)
{
	return isnan(count) ? formatted("-") : format_scaled(count, "");
}

static struct formatted format_small(double value, const char *unit)
{
	return value > 0 && value < 0.9995 ? formatted("%.3g m%s", value * 1000, unit) :
					     format_scaled(value, unit);
}

static struct formatted format_hertz(double hertz, int digits)
{
	if (hertz >= 1e6)
		return formatted("%.*g MHz", digits, hertz / 1e6);
	if (hertz >= 1e3)
		return formatted("%.*g kHz", digits, hertz / 1e3);
	return formatted("%.*g Hz", digits, hertz);
}

static struct formatted format_seconds(double seconds)
{
	if (seconds >= 172800)
		return formatted("%.1f days", seconds / 86400);
	if (seconds >= 7200)
		return formatted("%.1f h", seconds / 3600);
	return formatted("%.*f s", seconds >= 100 ? 1 : 3, seconds);
}

struct formatted format_length(double seconds)
{
	if (seconds >= 7200)
		return format_seconds(seconds);
	if (seconds >= 300)
		return formatted("%.0f min", seconds / 60);
	return formatted(seconds >= 9.95 ? "%.0f s" : "%.2g s", seconds);
}

struct formatted format_value(double value, enum unit unit)
{
	if (isnan(value))
		return formatted("-");
	switch (unit) {
	case UNIT_HERTZ:
		return format_hertz(value, 5);
	case UNIT_CELSIUS:
		return formatted("%.1f C", value);
	case UNIT_COUNT:
	case UNIT_RAW_RATE:
		return formatted("%.0f", value);
	case UNIT_SHARE:
		return formatted("%.1f%%", 100 * value);
	case UNIT_SECONDS:
		return format_seconds(value);
	case UNIT_PER_SECOND:
		return format_scaled(value, "/s");
	case UNIT_BYTES_PER_SECOND:
		return format_scaled(value, "B/s");
	case UNIT_JOULES:
		return format_small(value, "J");
	case UNIT_WATTS:
		return format_small(value, "W");
	case UNIT_RATIO:
		break;
	}
	return formatted("%.2f", value);
}

struct formatted format_rate(uint64_t rate, enum unit unit)
{
	return unit == UNIT_HERTZ ? format_hertz((double)rate, 15) : formatted("%" PRIu64, rate);
}

static const struct suffix {
	char text[6];
	uint8_t unit;
	double factor;
} suffixes[] = {
	/* clang-format off */
	{ "Hz", UNIT_HERTZ, 1 }, { "kHz", UNIT_HERTZ, 1e3 }, { "MHz", UNIT_HERTZ, 1e6 },
	{ "GHz", UNIT_HERTZ, 1e9 },
	{ "%", UNIT_SHARE, 0.01 }, { "pts", UNIT_SHARE, 0.01 },
	{ "us", UNIT_SECONDS, 1e-6 }, { "ms", UNIT_SECONDS, 1e-3 }, { "s", UNIT_SECONDS, 1 },
	{ "m", UNIT_SECONDS, 60 }, { "min", UNIT_SECONDS, 60 }, { "h", UNIT_SECONDS, 3600 },
	{ "d", UNIT_SECONDS, 86400 }, { "w", UNIT_SECONDS, 604800 },
	{ "/s", UNIT_PER_SECOND, 1 }, { "k/s", UNIT_PER_SECOND, 1e3 }, { "M/s", UNIT_PER_SECOND, 1e6 },
	{ "G/s", UNIT_PER_SECOND, 1e9 },
	{ "B/s", UNIT_BYTES_PER_SECOND, 1 }, { "kB/s", UNIT_BYTES_PER_SECOND, 1e3 },
	{ "MB/s", UNIT_BYTES_PER_SECOND, 1e6 }, { "GB/s", UNIT_BYTES_PER_SECOND, 1e9 },
	{ "C", UNIT_CELSIUS, 1 }, { "\302\260C", UNIT_CELSIUS, 1 },
	{ "mJ", UNIT_JOULES, 1e-3 }, { "J", UNIT_JOULES, 1 }, { "kJ", UNIT_JOULES, 1e3 },
	{ "Wh", UNIT_JOULES, 3600 },
	{ "uW", UNIT_WATTS, 1e-6 }, { "mW", UNIT_WATTS, 1e-3 }, { "W", UNIT_WATTS, 1 },
	/* clang-format on */
};

double unit_factor(enum unit unit, const char *suffix)
{
	for (size_t i = 0; i < COUNT_OF(suffixes); i++)
		if (suffixes[i].unit == unit && !strcasecmp(suffix, suffixes[i].text))
			return suffixes[i].factor;
	return NAN;
}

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
	*value *= *rest ? unit_factor(unit, rest) : 1;
	if (!isnan(*value))
		return true;
	for (size_t i = 0; i < COUNT_OF(suffixes); i++)
		if (suffixes[i].unit == unit && isprint((unsigned char)*suffixes[i].text))
			snprintf(choices + strlen(choices), sizeof(choices) - strlen(choices),
				 " %.5s", suffixes[i].text);
	return fail(error, "'%s' is no unit of this figure, which takes%s", rest,
		    *choices ? choices : " a bare number");
}
