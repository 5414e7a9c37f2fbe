/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The inventory's entries. An entry holds a clk's state while the clk is steady, and hands it to
 * a clock at the clk's first event. It stays until the module unloads, so a pointer to one needs
 * no reference. Unless it says otherwise, a function here can be called in any context but NMI.
 */
#ifndef SOCSTAT_CLOCK_INVENTORY_ENTRY_H
#define SOCSTAT_CLOCK_INVENTORY_ENTRY_H

#include <linux/list.h>

#include "clock/clock.h"
#include "core/kind.h"

#define SOCSTAT_ENTRIES_MAX 8192

struct clk_core;
struct device_node;

/* A clk's values at one moment. clk_fields.h explains the times. */
struct socstat_clk_state {
	struct socstat_number rate, since_ns;
	struct socstat_number enabled, enabled_since_ns;
};

/**
 * struct socstat_entry - a clk that a walk has reached
 * @next: in the order of adding
 * @in_index: in the index of names
 * @is_admitted: by include and exclude. The others only hold the tree together.
 * @clock: once it has one. entries_lock guards this and the next two.
 * @was_dropped: an event found no slot, so @steady will never be known again
 * @steady: its state while it has no @clock
 * @core: NULL while the clk is gone. It may be stale, so it is only compared. The prepare
 *	lock guards the members from here to @in_parent, but a reader may load this and @parent.
 * @provider: the node through which a walk last reached it; only compared
 * @last_walk: the number of that walk
 * @was_named: that walk found it in a "clocks" property, and not only as an ancestor
 * @was_switched: it or an ancestor has had a new parent since the last walk
 * @parent: as the last walk or event had it
 * @children: the entries whose @parent this is
 * @in_parent: in that list
 * @users: the nodes that name it; see users.h
 * @name: not escaped
 */
struct socstat_entry {
	struct socstat_entry *next;
	struct hlist_node in_index;
	bool is_admitted;

	struct socstat_clock *clock;
	bool was_dropped;
	struct socstat_clk_state steady;

	const struct clk_core *core;
	const struct device_node *provider;
	unsigned int last_walk;
	bool was_named, was_switched;
	struct socstat_entry *parent;
	struct list_head children, in_parent;

	struct list_head users;
	char name[];
};

/* The entry after @entry, or the first if that is NULL. */
struct socstat_entry *socstat_entry_next(struct socstat_entry *entry);

#define socstat_for_each_entry(entry) \
	for ((entry) = socstat_entry_next(NULL); (entry); (entry) = socstat_entry_next(entry))

struct socstat_entry *socstat_entry_find(const char *name);

/*
 * Find an entry or add one, under the prepare lock. May sleep. Returns NULL for a name that is
 * too long or finds no room, and ERR_PTR(-ENOMEM) if there is no memory.
 */
struct socstat_entry *socstat_entry_get(const char *name);
void socstat_entries_exit(void);

/* Whether sysfs and the snapshot show it. */
static inline bool socstat_entry_is_listed(const struct socstat_entry *entry)
{
	return entry->is_admitted && READ_ONCE(entry->core);
}

void socstat_entry_read(struct socstat_entry *entry, struct socstat_clk_state *state);

/* A walk has read @rate, which may be unknown. A first rate has held from @since_ns. */
void socstat_entry_set_rate(struct socstat_entry *entry, u64 rate, u64 since_ns);

/* Its rate is about to change, with no event of its own. */
void socstat_entry_unsettle(struct socstat_entry *entry);

/*
 * An answer from a driver holds only as long as no enable or disable goes unheard. So take a
 * ticket before asking. It is 0 if there is no use in asking.
 */
unsigned int socstat_entry_ticket(struct socstat_entry *entry);
void socstat_entry_set_enabled(struct socstat_entry *entry, unsigned int ticket, bool enabled,
			       u64 since_ns);

/* If only its driver said that it is enabled, and no event, that is no longer known. */
void socstat_entry_doubt_enabled(struct socstat_entry *entry);

/* The clk is gone, so nothing is known of it. */
void socstat_entry_forget(struct socstat_entry *entry);

/*
 * Every clk gets its clock from this, in any context but NMI. One that was steady keeps its rate
 * and its time so far, and any other starts at @rate. Otherwise it is socstat_clock_get_clk().
 */
struct socstat_clock *socstat_inventory_get_clock(const char *name, u64 rate, bool gated);

/* Whether each enable and disable is heard, without which no state is known. May sleep. */
void socstat_inventory_hear_gates(bool hear);

/* The time awake from which they have been heard; unknown while they are not. May sleep. */
struct socstat_number socstat_inventory_heard_since_ns(void);

#endif
