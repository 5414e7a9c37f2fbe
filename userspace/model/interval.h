/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * What grew between two readings. An interval is itself a model, of a session
 * that began at the first reading, so every output can show one.
 */
#ifndef SOCSTAT_INTERVAL_H
#define SOCSTAT_INTERVAL_H

#include "model/model.h"

/*
 * Fills a zeroed @interval, and says whether the session has changed. If it
 * has, or @before is zeroed, the interval is the whole of @now's session. Ends
 * the program if @now is the older of the two.
 */
bool interval_between(struct model *interval, const struct model *before,
		      const struct model *now);

/*
 * Gives @now the totals of its session that only @before has, such as counters
 * that are withheld this time, so that their return isn't taken for growth.
 */
void interval_carry(struct model *now, const struct model *before);

#endif
