/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Adds up the energy of power meters. Every energy counter is read with the other
 * totals. A meter that the user names is also sampled by a thread.
 */
#ifndef SOCSTAT_CONTEXT_METERS_H
#define SOCSTAT_CONTEXT_METERS_H

#include "base/flags.h"
#include "model/model.h"

/* Ends the program if a name fits no meter. The thread runs until the program ends. */
void meters_choose(const struct words *names, bool watching);

/* If @watching, the totals start at the first call. If not, only counters give any. */
void collect_meters(struct model *model, bool watching);

#endif
