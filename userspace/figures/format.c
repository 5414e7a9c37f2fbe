// SPDX-License-Identifier: GPL-2.0-only
#include "figures/format.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>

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

struct formatted format_rate(const struct clock *clock, uint64_t rate)
{
	return clock_in_hz(clock) ? format_hertz((double)rate, 15) : formatted("%" PRIu64, rate);
}
