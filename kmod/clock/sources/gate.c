// SPDX-License-Identifier: GPL-2.0-only
/*
 * Tracks whether each clk is enabled. The framework holds its enable lock across
 * both events, but not the prepare lock that guards the index in clk.c. So this
 * file has its own index. It reads no clk's rate, which may be changing.
 */
#include <linux/clk-provider.h>
#include <linux/mm.h>
#include <linux/vmalloc.h>
#include <trace/events/clk.h>

#include "clock/inventory/entry.h"
#include "clock/source.h"
#include "clock/sources/clk_core.h"
#include "core/tracepoint.h"

static struct socstat_core_entry *entries; /* by slot */
static struct socstat_core_index core_index;

/* Set while both probes are attached. At other times, the end of a state could be missed. */
static bool listening;

static __always_inline void note_event(struct socstat_activity *activity, bool enabled)
{
	activity->changed_ns = activity->observed_ns + activity->pending.ns;
	if (enabled)
		activity->was_enabled = true;
	else
		activity->was_disabled = true;
}

static void report(struct socstat_clock *clock, bool known, bool enabled)
{
	unsigned long flags;

	raw_spin_lock_irqsave(&clock->lock, flags);
	socstat_clock_charge(clock);
	clock->activity->known = known && READ_ONCE(listening);
	clock->activity->users = enabled;
	if (clock->activity->known)
		note_event(clock->activity, enabled);
	raw_spin_unlock_irqrestore(&clock->lock, flags);
}

/* For a clk that the inventory lacks, only this tells that a parent is on for its sake. */
static void note_parent(struct socstat_clock *clock, struct clk_core *core)
{
	const struct clk_hw *hw = clk_hw_get_parent(socstat_hw_of(core));
	struct socstat_clock *parent;
	struct socstat_entry *entry;
	const char *name = NULL;

	if (hw) {
		parent = socstat_clock_find(SOCSTAT_CLK, clk_hw_get_name(hw));
		entry = socstat_entry_find(clk_hw_get_name(hw));
		if (parent || entry)
			name = parent ? parent->name : entry->name;
	}
	smp_store_release(&clock->parent_name, name); /* for read_names() */
}

static noinline void on_new_core(struct clk_core *core, bool enabled)
{
	struct socstat_core_entry *entry = socstat_core_find(&core_index, core);
	struct socstat_clock *clock;

	if (!READ_ONCE(listening))
		return;
	/* A new clk has this address, so the old clk was unregistered. */
	if (entry) {
		report(entry->clock, false, false);
		socstat_core_unlink(entry);
	}

	clock = socstat_inventory_get_clock(socstat_core_name(core), SOCSTAT_RATE_UNKNOWN, true);
	if (!clock)
		return;
	entry = &entries[clock->slot];
	if (entry->hw.core)
		socstat_core_unlink(entry);
	socstat_core_link(&core_index, entry, core, clock);
	note_parent(clock, core);
	report(clock, true, enabled);
}

static __always_inline void on_gate(struct clk_core *core, bool enabled)
{
	struct socstat_core_entry *entry = socstat_core_find(&core_index, core);
	struct socstat_clock *clock;
	unsigned long flags;
	bool known;

	if (unlikely(!entry || !socstat_core_is_same(entry))) {
		on_new_core(core, enabled);
		return;
	}
	clock = entry->clock;
	raw_spin_lock_irqsave(&clock->lock, flags);
	known = clock->activity->known;
	if (likely(known)) {
		socstat_activity_set_users(clock->activity, &clock->times, socstat_now(), enabled);
		note_event(clock->activity, enabled);
	}
	raw_spin_unlock_irqrestore(&clock->lock, flags);
	/* The inventory took the clk for gone. */
	if (unlikely(!known))
		report(clock, true, enabled);
}

static void on_enable(void *data, struct clk_core *core)
{
	on_gate(core, true);
}

static void on_disable(void *data, struct clk_core *core)
{
	on_gate(core, false);
}

static int gate_start(void)
{
	int err = socstat_require_activity(&socstat_gate_source);

	if (err)
		return err;
	entries = vzalloc(array_size(socstat_clocks_slots(), sizeof(*entries)));
	if (!entries)
		return -ENOMEM;
	err = socstat_tracepoint_attach(clk_disable_complete, on_disable);
	if (err)
		goto free_entries;
	err = socstat_tracepoint_attach(clk_enable_complete, on_enable);
	if (err)
		goto detach;
	WRITE_ONCE(listening, true);
	socstat_inventory_hear_gates(true);
	socstat_set_status(&socstat_gate_source, SOCSTAT_WORKING,
			   "clk_enable_complete and clk_disable_complete tracepoints");
	return 0;

detach:
	socstat_tracepoint_detach(clk_disable_complete, on_disable);
free_entries:
	vfree(entries);
	return err;
}

static void gate_stop(void)
{
	/* Each probe stops before its detach returns, so no clk may have a state by then. */
	socstat_inventory_hear_gates(false);
	WRITE_ONCE(listening, false);
	socstat_clocks_forget_activity(SOCSTAT_CLK);
	socstat_tracepoint_detach(clk_enable_complete, on_enable);
	socstat_tracepoint_detach(clk_disable_complete, on_disable);
	hash_init(core_index.table);
	vfree(entries);
}

struct socstat_source socstat_gate_source = {
	.name = "clk-enable",
	.needs = "the clk tracepoints (CONFIG_TRACING)",
	.start = gate_start,
	.stop = gate_stop,
};
