/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * A copy of the part of the clock tree that is above the clks which we count.
 * The framework tells a clk's parent but not its children, and those are what a
 * change of parent affects.
 *
 * It has no lock. Its callers are probes that run under the framework's prepare lock.
 */
#ifndef SOCSTAT_CLOCK_CLK_TREE_H
#define SOCSTAT_CLOCK_CLK_TREE_H

#include <linux/types.h>

struct clk_core;
struct socstat_clock;

/* Makes room for a clk in each slot, and for some ancestors. May sleep. */
int socstat_clk_tree_init(void);
void socstat_clk_tree_exit(void);

/*
 * Record where the live @core is now, and attach @clock to it. Returns false if
 * its ancestors found no room, so that a change above it might be missed.
 */
bool socstat_clk_tree_add(struct clk_core *core, const struct socstat_clock *clock);

/* Detach the clock of @core, which may have been freed. */
void socstat_clk_tree_remove(const struct clk_core *core);

/* Call @visit with the clock of each descendant of @core that has one. */
void socstat_clk_tree_visit_below(const struct clk_core *core,
				  void (*visit)(struct socstat_clock *clock));

#endif
