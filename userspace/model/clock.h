/* SPDX-License-Identifier: GPL-2.0-only */
/* A clock, and its time at each rate. */
#ifndef SOCSTAT_MODEL_CLOCK_H
#define SOCSTAT_MODEL_CLOCK_H

#include <string.h>

#include "model/model.h"
#include "socstat/clock_fields.h"

#define MODEL_CLOCKS_MAX 65536

struct clock {
	SOCSTAT_CLOCK_FIELDS(FIELD_MEMBER)
	struct set rates; /* struct rate */
	struct set owners; /* struct owner */
	struct set limits; /* struct limit */
	struct set powers; /* struct power */
};

struct rate {
	SOCSTAT_RATE_FIELDS(FIELD_MEMBER)
};

struct owner {
	SOCSTAT_OWNER_FIELDS(FIELD_MEMBER)
};

struct limit {
	SOCSTAT_LIMIT_FIELDS(FIELD_MEMBER)
};

struct power {
	SOCSTAT_POWER_FIELDS(FIELD_MEMBER)
};

extern const struct kind clock_kind, rate_kind, owner_kind, limit_kind, power_kind;

const struct clock *model_clock(const struct model *model, const char *source, const char *name);

/* If not, its rates are a vendor's values, kept as they were sent. */
static inline bool clock_in_hz(const struct clock *clock)
{
	return clock->unit && !strcmp(clock->unit, "hz");
}

/* Takes a clock's limit_owner or floor_owner. NULL unless someone holds it now. */
static inline const char *owner_now(const char *owner)
{
	return owner && strcmp(owner, SOCSTAT_NO_OWNER) != 0 ? owner : NULL;
}

/* Whether the user wants @clock broken down by rate. */
bool clock_rates_selected(const struct selection *selection, const void *clock);

/* Names each glob of @selection that matches nothing in @model. */
void selection_note_unused(const struct selection *selection, const struct model *model);

/* The times that a clock has for each rate. */
enum rate_time {
	RATE_TIME_ALL,
	RATE_TIME_ACTIVE,
	RATE_TIME_BUSY, /* active time, summed over a policy's CPUs */
};

static inline struct number rate_time_ns(const struct rate *rate, enum rate_time which)
{
	if (which == RATE_TIME_ALL)
		return rate->residency_ns;
	return which == RATE_TIME_ACTIVE ? rate->active_residency_ns : rate->busy_residency_ns;
}

/* Every clock has the first. Only a cpufreq policy has the last. */
bool clock_has_time(const struct clock *clock, enum rate_time which);

/* Whether it is a cpufreq policy or a devfreq device. */
bool clock_is_governed(const struct clock *clock);

/* The exact sums for the time that is not listed under its exact rate. */
struct clock_sums {
	struct number binned_cycles; /* for a clock that has a bin_width */
	struct number other_cycles;
	struct number other_ns;
};

struct clock_sums clock_sums(const struct clock *clock, enum rate_time which);

#endif
