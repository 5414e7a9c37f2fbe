/* SPDX-License-Identifier: GPL-2.0-only */
/* The optional records that are a clock's name and some of its values. */
#ifndef SOCSTAT_SNAPSHOT_RECORDS_H
#define SOCSTAT_SNAPSHOT_RECORDS_H

#include "model/model.h"

static const struct values_record {
	const char *name;
	size_t count;
	enum clock_value fields[6];
} values_records[] = {
	{ "clock_limits",
	  6,
	  { CLOCK_LIMIT, CLOCK_FLOOR, CLOCK_CAPPED_NS, CLOCK_AT_LIMIT_NS,
	    CLOCK_FLOORED_NS, CLOCK_AT_FLOOR_NS } },
	{ "clock_runtime_suspended", 1, { CLOCK_RUNTIME_SUSPENDED_NS } },
	{ "clock_activity",
	  4,
	  { CLOCK_ACTIVE, CLOCK_OBSERVED_NS, CLOCK_ACTIVE_NS, CLOCK_BUSY_NS } },
};

#endif
