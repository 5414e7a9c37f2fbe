/* SPDX-License-Identifier: GPL-2.0-only */
/* Units, and numbers as people read and type them: 5%, 900MHz or 1.2 GHz. */
#ifndef SOCSTAT_BASE_UNITS_H
#define SOCSTAT_BASE_UNITS_H

#include "base/util.h"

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

/* Short text, returned by value so that it can be an argument of printf(). */
struct formatted {
	char text[32];
};

/* A large number, as in "1.5 G". */
struct formatted format_count(double count);

/* A NAN becomes "-". */
/* Roughly, as a person would say it. */
struct formatted format_length(double seconds);

struct formatted format_value(double value, enum unit unit);

static inline struct formatted format_share(double share)
{
	return format_value(share, UNIT_SHARE);
}

/* An exact rate, with the digits that tell it from its neighbours. */
struct formatted format_rate(uint64_t rate, enum unit unit);

/* How many of @unit a @suffix such as MHz or min stands for. NAN if it is no suffix of @unit. */
double unit_factor(enum unit unit, const char *suffix);

/* Below this, a bare rate is surely meant in some other unit. */
#define BARE_HERTZ_MIN 10000

/* Gives the value in the figure's own @unit. A bare number is in that unit already. */
bool quantity_parse(const char *text, enum unit unit, double *value, struct error *error);

#endif
