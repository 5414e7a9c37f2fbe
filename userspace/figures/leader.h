/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * One physical clock may be counted twice: as a policy or a device, and as the
 * clk under it. A snapshot doesn't say which, so this looks for the same history.
 */
#ifndef SOCSTAT_FIGURES_LEADER_H
#define SOCSTAT_FIGURES_LEADER_H

#include "figures/figures.h"

/* The leader method of a struct subject_type, for clocks. */
const char *clock_leader(const struct subject *const twins[2], const struct model models[2],
			 struct pool *pool);

#endif
