/* SPDX-License-Identifier: GPL-2.0-only */
/* The parts of context_collect(). */
#ifndef SOCSTAT_CONTEXT_COLLECTORS_H
#define SOCSTAT_CONTEXT_COLLECTORS_H

#include "model/model.h"

void collect_idle_states(struct model *model);
void collect_idle_times(struct model *model);
void collect_wakeups(struct model *model);
void collect_suspends(struct model *model);

/* Its totals start at the first call. */
void collect_kbase_busy_time(struct model *model);

/* This may take up to about two seconds, if sensors are slow. */
void collect_zones(struct model *model);

#endif
