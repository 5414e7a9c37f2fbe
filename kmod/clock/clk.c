// SPDX-License-Identifier: GPL-2.0-only
/*
 * Clocks of the common clock framework, from its tracepoints. The framework
 * holds its prepare lock across both events, which is all that guards a trail.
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
 * struct trail - where a clock was last seen in the framework's tree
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
struct trail {
	struct socstat_core_entry entry;
	bool settled;
	bool switches;
	u8 depth;
	u32 ancestors[ANCESTORS_MAX];
	const struct clk_core *parent;
	unsigned long parent_rate;
	const struct clk_core *straight[STRAIGHT_MAX];
};

static struct trail *trails; /* by slot */
static struct socstat_core_index core_index;

static struct trail *trail_at(const struct clk_core *core)
{
	struct socstat_core_entry *entry = socstat_core_find(&core_index, core);

	return entry ? container_of(entry, struct trail, entry) : NULL;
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

static void erase(struct trail *trail)
{
	socstat_core_unlink(&core_index, &trail->entry);
	memset(trail, 0, sizeof(*trail));
}

/* The trail of a live @core; a new clock starts at @rate. NULL if it has no slot. */
static struct trail *get_trail(struct clk_core *core, u64 rate)
{
	struct trail *trail = trail_at(core);
	struct socstat_clock *clock;

	if (trail) {
		if (socstat_core_is_same(&trail->entry))
			return trail;
		/* The address has a new owner, so the old one is gone. */
		report(trail->entry.clock, SOCSTAT_RATE_UNKNOWN);
		erase(trail);
	}

	clock = socstat_clock_get(SOCSTAT_CLK, socstat_core_name(core), rate);
	if (!clock)
		return NULL;
	take_over(clock, core);
	trail = &trails[clock->slot];
	/* Registered anew under the same name, it carries on with its totals. */
	if (trail->entry.hw.core)
		erase(trail);
	socstat_core_link(&core_index, &trail->entry, core, clock);
	return trail;
}

static void note_lineage(struct trail *trail, struct clk_core *core)
{
	struct clk_hw *hw = clk_hw_get_parent(socstat_hw_of(core));

	trail->parent = hw && trail->switches ? hw->core : NULL;
	trail->parent_rate = hw ? clk_hw_get_rate(hw) : 0;

	for (trail->depth = 0; hw && trail->depth < ANCESTORS_MAX; hw = clk_hw_get_parent(hw))
		trail->ancestors[trail->depth++] = (unsigned long)hw->core;
	if (hw)
		trail->depth++;
	/* A mux has its parent's rate to note at every event. */
	trail->settled = !trail->switches;
}

static bool descends_from(const struct trail *trail, const struct clk_core *core)
{
	unsigned int i;

	if (trail->depth > ANCESTORS_MAX)
		return true;
	for (i = 0; i < trail->depth; i++)
		if (trail->ancestors[i] == (u32)(unsigned long)core)
			return true;
	return false;
}

static bool is_straight(const struct trail *trail, const struct clk_core *parent)
{
	unsigned int i;

	for (i = 0; parent && i < STRAIGHT_MAX; i++)
		if (trail->straight[i] == parent)
			return true;
	return false;
}

static noinline void on_unsettled_rate(struct clk_core *core, unsigned long rate)
{
	struct trail *trail = get_trail(core, rate);

	if (!trail)
		return;
	note_lineage(trail, core);
	/* It has a divider of its own, whose setting may have changed. */
	if (rate != trail->parent_rate)
		memset(trail->straight, 0, sizeof(trail->straight));
	report(trail->entry.clock, rate);
}

static void on_rate(void *data, struct clk_core *core, unsigned long rate)
{
	struct trail *trail = trail_at(core);

	if (likely(trail && trail->settled && socstat_core_is_same(&trail->entry)))
		report(trail->entry.clock, rate);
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
	struct trail *trail;

	socstat_for_each_clock(clock) {
		trail = &trails[clock->slot];
		if (trail->entry.hw.core == core || !descends_from(trail, core))
			continue;
		trail->settled = false;
		trail->parent = NULL;
		report(clock, SOCSTAT_RATE_UNKNOWN);
	}

	trail = get_trail(core, SOCSTAT_RATE_UNKNOWN);
	if (!trail)
		return;
	/* The cached rate is still the one that it had from its old parent. */
	if (trail->parent && !is_straight(trail, trail->parent) && trail->parent_rate &&
	    trail->parent_rate == clk_hw_get_rate(socstat_hw_of(core))) {
		memmove(&trail->straight[1], &trail->straight[0],
			sizeof(trail->straight) - sizeof(trail->straight[0]));
		trail->straight[0] = trail->parent;
	}
	trail->switches = true;
	note_lineage(trail, core);
	report(trail->entry.clock,
	       is_straight(trail, parent) ? trail->parent_rate : SOCSTAT_RATE_UNKNOWN);
}

static void clk_refresh(void)
{
	socstat_source_report(&socstat_clk_source.status, SOCSTAT_CLK,
			      "clk_set_rate_complete tracepoint");
}

static int clk_start(void)
{
	int err;

	trails = vzalloc(array_size(socstat_clocks_slots(), sizeof(*trails)));
	if (!trails)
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
	vfree(trails);
	return err;
}

static void clk_stop(void)
{
	socstat_tracepoint_detach(clk_set_rate_complete, on_rate);
	socstat_tracepoint_detach(clk_set_parent_complete, on_parent);
	vfree(trails);
}

struct socstat_clock_source socstat_clk_source = {
	.status = { .source = "clk", .refresh = clk_refresh },
	.needs = "the clk tracepoints (CONFIG_TRACING)",
	.start = clk_start,
	.stop = clk_stop,
};
