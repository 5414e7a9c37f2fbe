/* SPDX-License-Identifier: GPL-2.0-only */
/* A power meter, and the energy that it has measured. */
#ifndef SOCSTAT_MODEL_METER_H
#define SOCSTAT_MODEL_METER_H

#include "model/model.h"

/*
 * If since_ns is 0, energy_uj is a counter's own value, whose start nobody knows. period_ns
 * is the time between samples, for a meter that gives only power.
 */
/* clang-format off */
#define METER_FIELDS(X)							\
	X(name, NAME, "meter", 0, "meter", NULL)			\
	SINCE_BOOT_FIELD(X, "meter")					\
	X(energy_uj, TOTAL, "meter", SOCSTAT_FIELD_REQUIRED,		\
	  "socstat_meter_energy_joules", "Energy that the meter measured.") \
	X(observed_ns, TOTAL, "meter", SOCSTAT_FIELD_REQUIRED,		\
	  "socstat_meter_observed_seconds", "The time over which it measured that.") \
	X(period_ns, GAUGE, "meter", SOCSTAT_FIELD_REQUIRED,		\
	  "socstat_meter_sample_period_seconds",			\
	  "The time between samples, for a meter that gives only power.")
/* clang-format on */

struct meter {
	METER_FIELDS(FIELD_MEMBER)
};

extern const struct kind meter_kind;

#endif
