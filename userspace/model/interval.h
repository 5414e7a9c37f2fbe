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
bool interval_between(struct model *interval, const struct model *before, const struct model *now);

/*
 * The same for two samples of one session; or for a zeroed @before, from the session's
 * start. What the kernel counts from boot is then left unknown.
 */
void interval_within_session(struct model *interval, const struct model *before,
			     const struct model *now);

/* Lengthens @sum, which may be zeroed, by @interval. They may be of different sessions. */
void interval_add(struct model *sum, const struct model *interval);

/* Its totals don't compare with the module's, so it becomes a session of its own. */
void interval_rename_session(struct model *interval, uint64_t salt);

/*
 * Gives @now the totals of its session that only @before has, such as counters
 * that are withheld this time, so that their return isn't taken for growth.
 */
void interval_carry(struct model *now, const struct model *before);

#endif
