/* SPDX-License-Identifier: GPL-2.0-only */
/* The units of figures, and their values as a person reads them. */
#ifndef SOCSTAT_FIGURES_FORMAT_H
#define SOCSTAT_FIGURES_FORMAT_H

#include "model/clock.h"

enum unit {
	UNIT_HERTZ,
	UNIT_RAW_RATE,
	UNIT_SHARE,
	UNIT_RATIO,
	UNIT_SECONDS,
	UNIT_PER_SECOND,
	UNIT_BYTES_PER_SECOND,
	UNIT_CELSIUS,
	UNIT_COUNT,
	UNIT_JOULES,
	UNIT_WATTS,
};

/* As JSON and TSV name it. */
const char *unit_name(enum unit unit);

static inline enum unit clock_unit(const struct clock *clock)
{
	return clock_in_hz(clock) ? UNIT_HERTZ : UNIT_RAW_RATE;
}

/* Short text, returned by value so that it can be an argument of printf(). */
struct formatted {
	char text[32];
};

/* A large number, as in "1.5 G". */
struct formatted format_count(double count);

/* A NAN becomes "-". */
struct formatted format_value(double value, enum unit unit);

/* One of a clock's rates, with the digits that tell it from its neighbours. */
struct formatted format_rate(const struct clock *clock, uint64_t rate);

#endif
