/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Where each clk clock was last seen in the tree, so that a reparenting stops
 * the rates below it. socstat/clk_topology.h has the rules.
 */
#ifndef SOCSTAT_BPF_CLK_TOPOLOGY_H
#define SOCSTAT_BPF_CLK_TOPOLOGY_H

#include "rate_event.h"
#include "backend/clock_table.h"

struct clk_topologies;

/* free() ends it. */
struct clk_topologies *clk_topology_new(const struct clock_table *table);

/* Takes either kind of clk event, and returns its clock, or NULL. */
struct clock_entry *clk_topology_take(struct clk_topologies *all, struct clock_table *table,
				      const struct clk_event *event);

/* After lost events, what was learned of the muxes may no longer hold. */
void clk_topology_forget(struct clk_topologies *all, const struct clock_table *table);

#endif
