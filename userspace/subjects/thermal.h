/* SPDX-License-Identifier: GPL-2.0-only */
/* A thermal zone, its trip points, and the clocks that it cools. */
#ifndef SOCSTAT_SUBJECTS_THERMAL_H
#define SOCSTAT_SUBJECTS_THERMAL_H

#include <signal.h>

#include "socstat/thermal_fields.h"
#include "subjects/clock/clock.h"

/* Temperatures are in thousandths of a degree Celsius. */
/* clang-format off */
#define ZONE_FIELDS(X)							\
	X(name, NAME, "zone", 0, "zone", NULL)				\
	X(temperature, SIGNED, "zone", SOCSTAT_FIELD_REQUIRED,		\
	  "socstat_thermal_temperature_celsius", "The zone's temperature.") \
	X(folder, TEXT, "zone_folder", 0, NULL, NULL)			\
	X(off, GAUGE, "zone_off", 0, NULL, NULL)			\
	X(peak, SIGNED, "zone_peak", 0, NULL, NULL)			\
	X(observed_ns, TOTAL, "zone_peak", 0, NULL, NULL)

#define TRIP_FIELDS(X)							\
	X(id, ID, "zone_trip", 0, "trip", NULL)				\
	X(type, TEXT, "zone_trip", SOCSTAT_FIELD_REQUIRED | SOCSTAT_FIELD_LABEL, "type", NULL) \
	X(temperature, SIGNED, "zone_trip", SOCSTAT_FIELD_REQUIRED,	\
	  "socstat_thermal_trip_celsius", "The temperature of a trip point.")

#define COOLING_FIELDS(X)						\
	X(source, NAME, "zone_cools", 0, "source", NULL)		\
	X(clock, NAME, "zone_cools", 0, "clock", NULL)			\
	X(trip, SIGNED, "zone_cools", SOCSTAT_FIELD_REQUIRED,		\
	  "socstat_thermal_cooling_trip_celsius",			\
	  "The lowest trip point at which the zone caps the clock.")
/* clang-format on */

struct zone {
	ZONE_FIELDS(FIELD_MEMBER)
	SET_OF(struct trip) trips;
	SET_OF(struct cooling) coolings;
};

struct trip {
	TRIP_FIELDS(FIELD_MEMBER)
};

struct cooling {
	COOLING_FIELDS(FIELD_MEMBER)
};

struct thermal_peak {
	SOCSTAT_THERMAL_PEAK_FIELDS(FIELD_MEMBER)
};

extern const struct kind zone_kind, trip_kind, cooling_kind, thermal_peak_kind;
extern const struct subject_type zone_subjects;

/* The highest that the module saw after that boot time. */
struct signed_number zone_peak_since(const struct model *model, const void *object, uint64_t ns);

struct heat {
	const struct zone *zone; /* NULL if none has a temperature */
	struct signed_number trip; /* if it is not known, @zone is merely the hottest */
	double celsius; /* its highest in the window */
};

/* The zone that best explains a cap on @clock. The hottest may be a constant, as a PMIC's is. */
struct heat heat_behind_cap(const struct model *model, const struct clock *clock);

#endif
