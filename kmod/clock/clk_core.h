/* SPDX-License-Identifier: GPL-2.0-only */
/* From the struct clk_core that the clk tracepoints pass, to one of our clocks. */
#ifndef SOCSTAT_CLOCK_CLK_CORE_H
#define SOCSTAT_CLOCK_CLK_CORE_H

#include <linux/clk-provider.h>
#include <linux/hash.h>

#include "clock/clock.h"

/*
 * struct clk_core is private, and its layout changes. The clk_hw accessors take
 * no lock, and read nothing of their argument but its core. So a stand-in
 * clk_hw lets them answer for a core. That is beyond what they were meant for,
 * and happens here alone. It is good only while the core is alive: within the
 * probe that it was passed to.
 */
#define socstat_hw_of(clk_core) (&(const struct clk_hw){ .core = (clk_core) })

static inline const char *socstat_core_name(struct clk_core *core)
{
	return clk_hw_get_name(socstat_hw_of(core));
}

#define SOCSTAT_CORE_INDEX_BITS 10

/*
 * No event tells that a clock was unregistered. So a saved core may be stale,
 * or may be another clock's by now: it is compared and never followed, and a
 * match counts only once socstat_core_is_same() agrees.
 */
struct socstat_core_entry {
	struct clk_hw hw; /* a stand-in; its core is NULL while it is in no index */
	struct socstat_core_entry *next;
	struct socstat_clock *clock;
};

/* It has no lock: each user's events come under one of the framework's. */
struct socstat_core_index {
	struct socstat_core_entry *chains[1 << SOCSTAT_CORE_INDEX_BITS];
};

/*
 * For an entry that was found by a live core. Its own stand-in serves, since
 * one on the stack would cost each event the stack protector's check.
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
