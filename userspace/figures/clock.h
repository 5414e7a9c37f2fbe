/* SPDX-License-Identifier: GPL-2.0-only */
/* The formulas for a clock that other code builds on. */
#ifndef SOCSTAT_FIGURES_CLOCK_H
#define SOCSTAT_FIGURES_CLOCK_H

#include "figures/figures.h"

/* The mean rate over all of the time, or over the active or the busy time. */
double clock_mean(const struct clock *clock, enum rate_time over);

/* @ns as a share of all of the clock's time. */
double clock_share(const struct clock *clock, struct number ns);

#endif
