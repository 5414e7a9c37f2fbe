// SPDX-License-Identifier: GPL-2.0-only
/*
 * Clocks of the common clock framework, from its tracepoints. The framework
 * holds its prepare lock across both events, so the data here needs no lock.
 */
#include <linux/clk-provider.h>
#include <trace/events/clk.h>

#include "clock/inventory/entry.h"
#include "clock/inventory/inventory.h"
#include "clock/source.h"
#include "clock/sources/clk_core.h"
#include "clock/sources/clk_tree.h"
#include "core/tracepoint.h"

static struct socstat_core_index core_index;

static struct socstat_tracked_clk *find_clk(const struct clk_core *core)
{
	struct socstat_core_entry *entry = socstat_core_find(&core_index, core);

	return entry ? container_of(entry, struct socstat_tracked_clk, entry) : NULL;
}

/*
 * A clk that the device tree names gets its rates from a notifier instead. Check
 * that under the lock, so that no event here overwrites the notifier's first rate.
 */
static void report(struct socstat_tracked_clk *clk, u64 rate)
{
	struct socstat_clock *clock = clk->entry.clock;
	unsigned long flags;

	raw_spin_lock_irqsave(&clock->lock, flags);
	if (!clock->followed)
		socstat_clock_set_locked(clock, rate);
	raw_spin_unlock_irqrestore(&clock->lock, flags);
}

/* No two live clks share a name. So if another clk is followed, it was unregistered. */
static void unfollow_stale_clk(struct socstat_clock *clock, const struct clk_core *core)
{
	unsigned long flags;

	raw_spin_lock_irqsave(&clock->lock, flags);
	if (clock->followed != core)
		clock->followed = NULL;
	raw_spin_unlock_irqrestore(&clock->lock, flags);
}

static void forget_clk(struct socstat_tracked_clk *clk)
{
	socstat_clk_tree_remove(clk->entry.hw.core);
	socstat_core_unlink(&clk->entry);
	memset(clk, 0, sizeof(*clk));
}

/* Find the live @core, or start a clock for it at @rate. NULL if it gets no slot. */
static struct socstat_tracked_clk *get_clk(struct clk_core *core, u64 rate)
{
	struct socstat_tracked_clk *clk = find_clk(core);
	struct socstat_clock *clock;

	if (clk) {
		if (socstat_core_is_same(&clk->entry))
			return clk;
		/* A new clk has this address, so the old clk was unregistered. */
		report(clk, SOCSTAT_RATE_UNKNOWN);
		forget_clk(clk);
	}

	clock = socstat_inventory_get_clock(socstat_core_name(core), rate, false);
	if (!clock)
		return NULL;
	unfollow_stale_clk(clock, core);
	clk = &clock->clk;
	/* A clk that is registered again under the same name keeps its totals. */
	if (clk->entry.hw.core)
		forget_clk(clk);
	socstat_core_link(&core_index, &clk->entry, core, clock);
	return clk;
}

static u64 address_of(const struct clk_hw *hw)
{
	return hw ? (unsigned long)hw->core : 0;
}

static u64 rate_of(const struct clk_hw *hw)
{
	return hw ? clk_hw_get_rate(hw) : 0;
}

/* Record the clk's ancestors, and report @rate. */
static void place_and_report(struct socstat_tracked_clk *clk, u64 rate)
{
	bool placed = socstat_clk_tree_add(clk->entry.hw.core, clk->entry.clock);

	/* A mux must record its parent's rate at every event. */
	clk->topology_cached = placed && !clk->topology.was_reparented;
	if (!placed)
		socstat_clocks_drop(SOCSTAT_CLK);
	report(clk, placed ? rate : SOCSTAT_RATE_UNKNOWN);
}

static void notrace on_rate(void *data, struct clk_core *core, unsigned long rate)
{
	struct socstat_tracked_clk *clk = get_clk(core, rate);
	struct clk_hw *parent;

	socstat_inventory_on_rate();
	if (!clk)
		return;
	if (clk->topology_cached) {
		report(clk, rate);
		return;
	}
	parent = clk_hw_get_parent(&clk->entry.hw);
	socstat_topology_set_rate(&clk->topology, rate, address_of(parent), rate_of(parent));
	place_and_report(clk, rate);
}

static void on_ancestor_moved(struct socstat_clock *clock)
{
	struct socstat_tracked_clk *clk = &clock->clk;

	socstat_topology_ancestor_moved(&clk->topology);
	clk->topology_cached = false;
	/* It often is unknown already. Only we can change that, unless a notifier follows it. */
	if (data_race(clock->times.open) != SOCSTAT_BUCKET_UNKNOWN)
		report(clk, SOCSTAT_RATE_UNKNOWN);
}

static void on_parent(void *data, struct clk_core *core, struct clk_core *parent_core)
{
	struct socstat_tracked_clk *clk;
	struct clk_hw *parent;
	u64 rate;

	socstat_inventory_on_parent(socstat_core_name(core),
				    parent_core ? socstat_core_name(parent_core) : NULL);
	socstat_clk_tree_visit_below(core, on_ancestor_moved);

	clk = get_clk(core, SOCSTAT_RATE_UNKNOWN);
	if (!clk)
		return;
	parent = clk_hw_get_parent(socstat_hw_of(core));
	/* The framework's cached rate is still the one from the old parent. */
	rate = socstat_topology_set_parent(&clk->topology, rate_of(socstat_hw_of(core)),
					   address_of(parent), rate_of(parent));
	place_and_report(clk, rate);
}

static void clk_update_status(void)
{
	socstat_report_working(&socstat_clk_source, SOCSTAT_CLK,
			       "clk_set_rate_complete tracepoint");
}

static int clk_start(void)
{
	int err;

	err = socstat_clk_tree_init();
	if (err)
		return err;
	/* Attach this first, so that no rate is charged while a reparenting could be missed. */
	err = socstat_tracepoint_attach(clk_set_parent_complete, on_parent);
	if (err)
		goto exit_tree;
	err = socstat_tracepoint_attach(clk_set_rate_complete, on_rate);
	if (!err)
		return 0;

	socstat_tracepoint_detach(clk_set_parent_complete, on_parent);
exit_tree:
	socstat_clk_tree_exit();
	return err;
}

static void clk_stop(void)
{
	socstat_tracepoint_detach(clk_set_rate_complete, on_rate);
	socstat_tracepoint_detach(clk_set_parent_complete, on_parent);
	socstat_clk_tree_exit();
}

struct socstat_source socstat_clk_source = {
	.name = "clk",
	.update_status = clk_update_status,
	.needs = "the clk tracepoints (CONFIG_TRACING)",
	.start = clk_start,
	.stop = clk_stop,
};
