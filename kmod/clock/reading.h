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

struct socstat_owner_reading {
	SOCSTAT_OWNER_FIELDS(SOCSTAT_FIELD_MEMBER)
};

struct socstat_governor_reading {
	SOCSTAT_GOVERNOR_FIELDS(SOCSTAT_FIELD_MEMBER)
	char escaped_name[SOCSTAT_ESCAPED_SIZE(SOCSTAT_GOVERNOR_SIZE)];
};

struct socstat_limit_reading {
	SOCSTAT_LIMIT_FIELDS(SOCSTAT_FIELD_MEMBER)
};

struct socstat_clock_reading {
	SOCSTAT_CLOCK_FIELDS(SOCSTAT_FIELD_MEMBER)

	unsigned int rate_count;
	struct socstat_rate_reading rates[SOCSTAT_RATES]; /* lowest rate first */
	struct socstat_causes causes; /* only if times_capped is known; lowest limit first */
	char escaped_name[SOCSTAT_ESCAPED_SIZE(SOCSTAT_NAME_MAX)];
	char escaped_parent[SOCSTAT_ESCAPED_SIZE(SOCSTAT_NAME_MAX)];
};

/* Charges the clock up to now, and fills in @reading. May sleep. */
void socstat_clock_read(struct socstat_clock *clock, struct socstat_clock_reading *reading);

/* Each fills in @row from @reading, and says whether the clock has such a row. */
bool socstat_owner_read(const struct socstat_clock_reading *reading, u8 owner,
			struct socstat_owner_reading *row);
bool socstat_governor_read(const struct socstat_clock_reading *reading, unsigned int index,
			   struct socstat_governor_reading *row);
bool socstat_limit_read(const struct socstat_clock_reading *reading, unsigned int index,
			struct socstat_limit_reading *row);

#endif
