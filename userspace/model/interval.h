/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * What grew between two readings. An interval is itself a model, of a session
 * that began at the first reading, so every output can show one.
 */
#ifndef SOCSTAT_INTERVAL_H
#define SOCSTAT_INTERVAL_H

#include "model/model.h"

/* False if @now is of @before's session, and older. */
bool interval_is_forward(const struct model *before, const struct model *now);

/*
 * Fills a zeroed @interval, and says whether the session has changed. If it has, or @before
 * is zeroed, the interval is the whole of @now's session. Totals that the module doesn't keep
 * then cover the interval's unloaded_ns too. Ends the program if @now is the older of the two.
 */
bool interval_between(struct model *interval, const struct model *before, const struct model *now);

/*
 * The same, for one of a series of readings. It also makes @now fit to be the next @reached,
 * so that the intervals add up even if a reading lacks some totals.
 */
bool interval_advance(struct model *interval, const struct model *reached, struct model *now);

/* Lengthens @sum, which may be zeroed, by @interval. They may be of different sessions. */
void interval_add(struct model *sum, const struct model *interval);

/* Its totals don't compare with the module's, so it becomes a session of its own. */
void interval_rename_session(struct model *interval, uint64_t salt);

#endif
