/* SPDX-License-Identifier: GPL-2.0-only */
/* A window of a recording as OpenMetrics with timestamps. */
#ifndef SOCSTAT_OUTPUT_BACKFILL_H
#define SOCSTAT_OUTPUT_BACKFILL_H

#include "model/selection.h"
#include "recording/steps.h"

struct backfill {
	const char *folder;
	struct period period;
	uint64_t step_ns; /* the least time between points, or 0 */
	struct selection selection;
	struct words labels; /* NAME=VALUE, for every series */
};

/* Writes to standard output as it goes, or ends the program. */
void backfill_print(const struct backfill *backfill);

#endif
