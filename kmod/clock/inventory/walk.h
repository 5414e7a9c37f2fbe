/* SPDX-License-Identifier: GPL-2.0-only */
/* A walk brings the entries up to date. Every function here may sleep. */
#ifndef SOCSTAT_CLOCK_INVENTORY_WALK_H
#define SOCSTAT_CLOCK_INVENTORY_WALK_H

#include <linux/types.h>

/*
 * The caller serializes these two. A walk returns -EBUSY if it had to pass over a provider, and
 * -ENOSPC if it left out a clk.
 */
int socstat_walk(void);

/* Whether a mux has left a rate unknown, which no event has told since. */
bool socstat_walk_would_mend(void);

/* Wait until no driver is being asked. A later walk sees that a device is unbinding. */
void socstat_walk_wait(void);

#endif
