/* SPDX-License-Identifier: GPL-2.0-only */
/* A copy of one clock's values at one moment, for sysfs and the snapshot. */
#ifndef SOCSTAT_CLOCK_READING_H
#define SOCSTAT_CLOCK_READING_H

#include "clock/clock.h"
#include "core/kind.h"
#include "socstat/clock_fields.h"
#include "socstat/escape.h"

struct socstat_rate_reading {
	SOCSTAT_RATE_FIELDS(SOCSTAT_FIELD_MEMBER)
};

struct socstat_clock_reading {
	SOCSTAT_CLOCK_FIELDS(SOCSTAT_FIELD_MEMBER)

	/* The members from here on are always written, and need not be zeroed first. */
	unsigned int rate_count;
	struct socstat_rate_reading rates[SOCSTAT_RATES]; /* lowest rate first */
	char escaped_name[SOCSTAT_ESCAPED_SIZE(SOCSTAT_NAME_MAX)];
};

/* Charges the clock up to now, and fills in @reading. May sleep. */
void socstat_clock_read(struct socstat_clock *clock, struct socstat_clock_reading *reading);

#endif
