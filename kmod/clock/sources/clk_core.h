/* SPDX-License-Identifier: GPL-2.0-only */
/* Finds our clock for the struct clk_core that a clk tracepoint passes. */
#ifndef SOCSTAT_CLOCK_CLK_CORE_H
#define SOCSTAT_CLOCK_CLK_CORE_H

#include <linux/clk-provider.h>
#include <linux/hashtable.h>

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

/* An index has no lock. The events that use it come under one of the framework's locks. */
struct socstat_core_index {
	DECLARE_HASHTABLE(table, 9);
};

/*
 * Call this only for an entry that was found by a live core. It uses the entry's
 * dummy clk_hw, since one on the stack would add a stack protector check to each
 * event.
 *
 * A name from kmalloc() is aligned, and comparing its words takes half as long as
 * strcmp(). That matters for enable events, which are frequent and come with
 * interrupts off. A word is read only if the one before it had no terminator.
 */
static __always_inline bool socstat_core_is_same(const struct socstat_core_entry *entry)
{
	const unsigned long *theirs = (const void *)clk_hw_get_name(&entry->hw);
	const unsigned long *ours = (const void *)entry->clock->name;
	unsigned long word;

	if (unlikely(!IS_ALIGNED((unsigned long)theirs, sizeof(*theirs))))
		return !strcmp(entry->clock->name, (const char *)theirs);
	do {
		word = read_word_at_a_time(theirs++);
	} while (word == *ours++ && ours != entry->name_end);
	return ours == entry->name_end && (word & entry->last_mask) == ours[-1];
}

static inline struct socstat_core_entry *socstat_core_find(struct socstat_core_index *index,
							   const struct clk_core *core)
{
	struct socstat_core_entry *entry;

	hash_for_each_possible(index->table, entry, node, (unsigned long)core)
		if (entry->hw.core == core)
			return entry;
	return NULL;
}

static inline void socstat_core_link(struct socstat_core_index *index,
				     struct socstat_core_entry *entry,
				     struct clk_core *core, struct socstat_clock *clock)
{
	size_t length = strlen(clock->name);

	entry->name_end = (const unsigned long *)clock->name + length / sizeof(long) + 1;
	entry->last_mask = 0;
	memset(&entry->last_mask, 0xff, length % sizeof(long) + 1);
	entry->hw.core = core;
	entry->clock = clock;
	hash_add(index->table, &entry->node, (unsigned long)core);
}

static inline void socstat_core_unlink(struct socstat_core_entry *entry)
{
	hash_del(&entry->node);
	entry->hw.core = NULL;
}

#endif
