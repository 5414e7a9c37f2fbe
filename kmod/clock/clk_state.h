/* SPDX-License-Identifier: GPL-2.0-only */
/* What the sources of clk events keep for each clk. clk_core.h has the functions. */
#ifndef SOCSTAT_CLOCK_CLK_STATE_H
#define SOCSTAT_CLOCK_CLK_STATE_H

#include <linux/clk-provider.h>

#include "socstat/clk_topology.h"

struct socstat_clock;

/**
 * struct socstat_core_entry - a clk in an index of struct clk_core addresses
 * @node: in the index
 * @hw: a dummy; its core is NULL while the entry is in no index
 * @clock: its totals
 * @name_end: just past the word of the clock's name that holds the terminator
 * @last_mask: the bytes of that word up to the terminator, which is included
 *
 * There is no event when a clk is unregistered. So a saved core pointer may be
 * stale, or may belong to another clk by now. Only compare it, and confirm a
 * match with socstat_core_is_same().
 */
struct socstat_core_entry {
	struct hlist_node node;
	struct clk_hw hw;
	struct socstat_clock *clock;
	const unsigned long *name_end;
	unsigned long last_mask;
};

/**
 * struct socstat_tracked_clk - a clk whose rate events are counted
 * @entry: its address
 * @topology_cached: a rate event has nothing to update in @topology, or in the tree
 * @topology: what is known of its parents
 */
struct socstat_tracked_clk {
	struct socstat_core_entry entry;
	bool topology_cached;
	struct socstat_clk_topology topology;
};

#endif
