/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Adds up the energy of power meters. Every energy counter is read with the other
 * totals. A meter that the user names is also sampled by a thread.
 */
#ifndef SOCSTAT_CONTEXT_METERS_H
#define SOCSTAT_CONTEXT_METERS_H

#include "base/flags.h"
#include "model/model.h"

/*
 * Ends the program if a name fits no meter. The thread runs until the program ends. A run
 * has reads only at its ends, so @for_a_run it polls every counter too, to see each wrap.
 */
void meters_choose(const struct words *names, bool watching, bool for_a_run);

/* If @watching, the totals start at the first call. If not, only counters give any. */
void collect_meters(struct model *model, bool watching);

#endif
