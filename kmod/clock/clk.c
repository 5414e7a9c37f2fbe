// SPDX-License-Identifier: GPL-2.0-only
/*
 * Clocks of the common clock framework, from its tracepoints. The framework
 * holds its prepare lock across both events, which is all that guards a topology.
 */
#include <linux/clk-provider.h>
#include <linux/mm.h>
#include <linux/slab.h>
#include <linux/vmalloc.h>
#include <trace/events/clk.h>

#include "clock/clk_core.h"
#include "clock/source.h"
#include "core/tracepoint.h"

#define ANCESTORS_MAX 16
#define STRAIGHT_MAX 3

/**
 * struct clk_topology - where a clock was last seen in the framework's tree
 * @entry: its address and its totals
 * @settled: a rate event has nothing to update here
 * @switches: it has been given another parent at least once
 * @depth: of @ancestors; more than ANCESTORS_MAX if they didn't fit
 * @ancestors: the low halves of their addresses. A false match can only turn
 *	a known rate into an unknown one.
 * @parent: if it @switches, its parent now; NULL once @parent_rate is in doubt
 * @parent_rate: that parent's rate
 * @straight: parents whose rate it was seen to pass on unchanged
 */
struct clk_topology {
	struct socstat_core_entry entry;
	bool settled;
	bool switches;
	u8 depth;
	u32 ancestors[ANCESTORS_MAX];
	const struct clk_core *parent;
	unsigned long parent_rate;
	const struct clk_core *straight[STRAIGHT_MAX];
};

static struct clk_topology *topologies; /* by slot */
static struct socstat_core_index core_index;

static struct clk_topology *topology_at(const struct clk_core *core)
{
	struct socstat_core_entry *entry = socstat_core_find(&core_index, core);

	return entry ? container_of(entry, struct clk_topology, entry) : NULL;
}

/*
 * A clock that the device tree names hears from its notifier instead. That
 * is checked under the lock, so that no event here can overwrite its seed.
 */
static __always_inline void report(struct socstat_clock *clock, u64 rate)
{
	unsigned long flags;

	raw_spin_lock_irqsave(&clock->lock, flags);
	if (likely(!clock->followed))
		socstat_clock_set_locked(clock, rate);
	raw_spin_unlock_irqrestore(&clock->lock, flags);
}

/* Live clocks have unique names, so a followed one that isn't @core is gone. */
static void take_over(struct socstat_clock *clock, const struct clk_core *core)
{
	unsigned long flags;

	raw_spin_lock_irqsave(&clock->lock, flags);
	if (clock->followed != core)
		clock->followed = NULL;
	raw_spin_unlock_irqrestore(&clock->lock, flags);
}

static void erase(struct clk_topology *topology)
{
	socstat_core_unlink(&core_index, &topology->entry);
	memset(topology, 0, sizeof(*topology));
}

/* The topology of a live @core; a new clock starts at @rate. NULL if it has no slot. */
static struct clk_topology *get_topology(struct clk_core *core, u64 rate)
{
	struct clk_topology *topology = topology_at(core);
	struct socstat_clock *clock;

	if (topology) {
		if (socstat_core_is_same(&topology->entry))
			return topology;
		/* The address has a new owner, so the old one is gone. */
		report(topology->entry.clock, SOCSTAT_RATE_UNKNOWN);
		erase(topology);
	}

	clock = socstat_clock_get(SOCSTAT_CLK, socstat_core_name(core), rate);
	if (!clock)
		return NULL;
	take_over(clock, core);
	topology = &topologies[clock->slot];
	/* Registered anew under the same name, it carries on with its totals. */
	if (topology->entry.hw.core)
		erase(topology);
	socstat_core_link(&core_index, &topology->entry, core, clock);
	return topology;
}

static void record_topology(struct clk_topology *topology, struct clk_core *core)
{
	struct clk_hw *hw = clk_hw_get_parent(socstat_hw_of(core));

	topology->parent = hw && topology->switches ? hw->core : NULL;
	topology->parent_rate = hw ? clk_hw_get_rate(hw) : 0;

	for (topology->depth = 0; hw && topology->depth < ANCESTORS_MAX; hw = clk_hw_get_parent(hw))
		topology->ancestors[topology->depth++] = (unsigned long)hw->core;
	if (hw)
		topology->depth++;
	/* A mux has its parent's rate to note at every event. */
	topology->settled = !topology->switches;
}

static bool descends_from(const struct clk_topology *topology, const struct clk_core *core)
{
	unsigned int i;

	if (topology->depth > ANCESTORS_MAX)
		return true;
	for (i = 0; i < topology->depth; i++)
		if (topology->ancestors[i] == (u32)(unsigned long)core)
			return true;
	return false;
}

static bool is_straight(const struct clk_topology *topology, const struct clk_core *parent)
{
	unsigned int i;

	for (i = 0; parent && i < STRAIGHT_MAX; i++)
		if (topology->straight[i] == parent)
			return true;
	return false;
}

static noinline void on_unsettled_rate(struct clk_core *core, unsigned long rate)
{
	struct clk_topology *topology = get_topology(core, rate);

	if (!topology)
		return;
	record_topology(topology, core);
	/* It has a divider of its own, whose setting may have changed. */
	if (rate != topology->parent_rate)
		memset(topology->straight, 0, sizeof(topology->straight));
	report(topology->entry.clock, rate);
}

static void on_rate(void *data, struct clk_core *core, unsigned long rate)
{
	struct clk_topology *topology = topology_at(core);

	if (likely(topology && topology->settled && socstat_core_is_same(&topology->entry)))
		report(topology->entry.clock, rate);
	else
		on_unsettled_rate(core, rate);
}

/*
 * The framework works out the new rates only after this event, and tells no
 * one. A mux may divide one input and not another, so its new parent's rate is
 * taken for its own only where it has been seen to be.
 */
static void on_parent(void *data, struct clk_core *core, struct clk_core *parent)
{
	struct socstat_clock *clock;
	struct clk_topology *topology;

	socstat_for_each_clock(clock) {
		topology = &topologies[clock->slot];
		if (topology->entry.hw.core == core || !descends_from(topology, core))
			continue;
		topology->settled = false;
		topology->parent = NULL;
		report(clock, SOCSTAT_RATE_UNKNOWN);
	}

	topology = get_topology(core, SOCSTAT_RATE_UNKNOWN);
	if (!topology)
		return;
	/* The cached rate is still the one that it had from its old parent. */
	if (topology->parent && !is_straight(topology, topology->parent) && topology->parent_rate &&
	    topology->parent_rate == clk_hw_get_rate(socstat_hw_of(core))) {
		memmove(&topology->straight[1], &topology->straight[0],
			sizeof(topology->straight) - sizeof(topology->straight[0]));
		topology->straight[0] = topology->parent;
	}
	topology->switches = true;
	record_topology(topology, core);
	report(topology->entry.clock,
	       is_straight(topology, parent) ? topology->parent_rate : SOCSTAT_RATE_UNKNOWN);
}

static void clk_refresh(void)
{
	socstat_source_report(&socstat_clk_source.status, SOCSTAT_CLK,
			      "clk_set_rate_complete tracepoint");
}

static int clk_start(void)
{
	int err;

	topologies = vzalloc(array_size(socstat_clocks_slots(), sizeof(*topologies)));
	if (!topologies)
		return -ENOMEM;
	/* First, so that no rate is charged while a reparenting could go unseen. */
	err = socstat_tracepoint_attach(clk_set_parent_complete, on_parent);
	if (err)
		goto free_trails;
	err = socstat_tracepoint_attach(clk_set_rate_complete, on_rate);
	if (!err)
		return 0;

	socstat_tracepoint_detach(clk_set_parent_complete, on_parent);
free_trails:
	vfree(topologies);
	return err;
}

static void clk_stop(void)
{
	socstat_tracepoint_detach(clk_set_rate_complete, on_rate);
	socstat_tracepoint_detach(clk_set_parent_complete, on_parent);
	vfree(topologies);
}

struct socstat_clock_source socstat_clk_source = {
	.status = { .source = "clk", .refresh = clk_refresh },
	.needs = "the clk tracepoints (CONFIG_TRACING)",
	.start = clk_start,
	.stop = clk_stop,
};
