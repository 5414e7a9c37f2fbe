/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The rules for a clk that gets a new parent, which the module and the BPF back
 * end share.
 *
 * The clock framework computes the new rates after its reparenting event, and
 * sends no event for them. So the rates of the clk's descendants become unknown.
 * So does the clk's own rate, because a mux may divide one input and not another.
 * The exception is a parent whose rate the mux was seen to pass on unchanged.
 *
 * A clk is identified by the address of its struct clk_core, or 0 for none. The
 * address may be stale, so it is only compared.
 */
#ifndef SOCSTAT_CLK_TOPOLOGY_H
#define SOCSTAT_CLK_TOPOLOGY_H

#include "socstat/rate_times.h"

#define SOCSTAT_PASSTHROUGH_MAX 3

/**
 * struct socstat_clk_topology - what is known of a clk's parents
 * @was_reparented: it has had a new parent at least once, so it is a mux
 * @parent: a mux's parent; 0 if @parent_rate may be out of date
 * @parent_rate: the rate of @parent
 * @passthrough_parents: parents whose rate the mux passed on unchanged
 */
struct socstat_clk_topology {
	bool was_reparented;
	u64 parent;
	u64 parent_rate;
	u64 passthrough_parents[SOCSTAT_PASSTHROUGH_MAX];
};

/* One of the clk's ancestors has a new parent. The caller makes the clk's rate unknown. */
static inline void socstat_topology_ancestor_moved(struct socstat_clk_topology *topology)
{
	topology->parent = 0;
}

static inline void socstat_topology_forget_mux(struct socstat_clk_topology *topology)
{
	topology->parent = 0;
	memset(topology->passthrough_parents, 0, sizeof(topology->passthrough_parents));
}

/* The clk was set to @rate, while its @parent ran at @parent_rate. */
static inline void socstat_topology_set_rate(struct socstat_clk_topology *topology, u64 rate,
					     u64 parent, u64 parent_rate)
{
	/* The clk has a divider of its own, whose setting may have changed. */
	if (rate != parent_rate)
		socstat_topology_forget_mux(topology);
	topology->parent = topology->was_reparented ? parent : 0;
	topology->parent_rate = parent_rate;
}

static inline bool socstat_topology_passes_on(const struct socstat_clk_topology *topology,
					      u64 parent)
{
	u32 i;

	for (i = 0; parent && i < SOCSTAT_PASSTHROUGH_MAX; i++)
		if (topology->passthrough_parents[i] == parent)
			return true;
	return false;
}

/*
 * The clk ran at @old_rate, and now has a new @parent that runs at @parent_rate.
 * Returns the clk's new rate, which may be SOCSTAT_RATE_UNKNOWN.
 */
static inline u64 socstat_topology_set_parent(struct socstat_clk_topology *topology, u64 old_rate,
					      u64 parent, u64 parent_rate)
{
	u64 *passthrough = topology->passthrough_parents;

	if (topology->parent && old_rate && old_rate == topology->parent_rate &&
	    !socstat_topology_passes_on(topology, topology->parent)) {
		memmove(passthrough + 1, passthrough,
			(SOCSTAT_PASSTHROUGH_MAX - 1) * sizeof(*passthrough));
		passthrough[0] = topology->parent;
	}
	topology->was_reparented = true;
	topology->parent = parent;
	topology->parent_rate = parent_rate;
	return socstat_topology_passes_on(topology, parent) ? parent_rate : SOCSTAT_RATE_UNKNOWN;
}

#endif
