/* SPDX-License-Identifier: GPL-2.0-only */
/* Finds our clock for the struct clk_core that a clk tracepoint passes. */
#ifndef SOCSTAT_CLOCK_CLK_CORE_H
#define SOCSTAT_CLOCK_CLK_CORE_H

#include <linux/clk-provider.h>
#include <linux/hash.h>

#include "clock/clock.h"

/*
 * struct clk_core is private, and its layout changes between kernels. The clk_hw
 * accessors take no lock, and read only the core pointer of their argument. So a
 * dummy clk_hw that holds only this pointer lets us call them. They were not
 * meant for that, so only this header makes such a clk_hw. Use it only in the
 * probe that was passed the core, where the core can't be freed.
 */
#define socstat_hw_of(clk_core) (&(const struct clk_hw){ .core = (clk_core) })

static inline const char *socstat_core_name(struct clk_core *core)
{
	return clk_hw_get_name(socstat_hw_of(core));
}

#define SOCSTAT_CORE_INDEX_BITS 10

/*
 * There is no event when a clk is unregistered. So a saved core pointer may be
 * stale, or may belong to another clk by now. Only compare it, and confirm a
 * match with socstat_core_is_same().
 */
struct socstat_core_entry {
	struct clk_hw hw; /* a dummy; its core is NULL while the entry is in no index */
	struct socstat_core_entry *next;
	struct socstat_clock *clock;
};

/* An index has no lock. The events that use it come under one of the framework's locks. */
struct socstat_core_index {
	struct socstat_core_entry *chains[1 << SOCSTAT_CORE_INDEX_BITS];
};

/*
 * Call this only for an entry that was found by a live core. It uses the entry's
 * dummy clk_hw, since one on the stack would add a stack protector check to each
 * event.
 */
static __always_inline bool socstat_core_is_same(const struct socstat_core_entry *entry)
{
	return !strcmp(entry->clock->name, clk_hw_get_name(&entry->hw));
}

static inline struct socstat_core_entry **socstat_core_chain(struct socstat_core_index *index,
							     const struct clk_core *core)
{
	return &index->chains[hash_ptr(core, SOCSTAT_CORE_INDEX_BITS)];
}

static inline struct socstat_core_entry *socstat_core_find(struct socstat_core_index *index,
							   const struct clk_core *core)
{
	struct socstat_core_entry *entry = *socstat_core_chain(index, core);

	while (entry && entry->hw.core != core)
		entry = entry->next;
	return entry;
}

static inline void socstat_core_link(struct socstat_core_index *index,
				     struct socstat_core_entry *entry,
				     struct clk_core *core, struct socstat_clock *clock)
{
	entry->hw.core = core;
	entry->clock = clock;
	entry->next = *socstat_core_chain(index, core);
	*socstat_core_chain(index, core) = entry;
}

static inline void socstat_core_unlink(struct socstat_core_index *index,
				       struct socstat_core_entry *entry)
{
	struct socstat_core_entry **link = socstat_core_chain(index, entry->hw.core);

	while (*link != entry)
		link = &(*link)->next;
	*link = entry->next;
	entry->hw.core = NULL;
}

#endif
