// SPDX-License-Identifier: GPL-2.0-only
#include "clock/inventory/entry.h"
#include "clock/inventory/tree.h"

/* Stands for every clk that has no entry, such as a mux's new parent before the next walk. */
static struct socstat_entry unlisted = { .children = LIST_HEAD_INIT(unlisted.children) };

static bool is_at_or_below(const struct socstat_entry *entry, const struct socstat_entry *top)
{
	while (entry && entry != top)
		entry = entry->parent;
	return entry;
}

static struct socstat_entry *find_present(const char *name)
{
	struct socstat_entry *entry = socstat_entry_find(name);

	return entry && entry->core ? entry : &unlisted;
}

void socstat_entry_set_parent(struct socstat_entry *entry, const char *parent_name)
{
	struct socstat_entry *parent = parent_name ? find_present(parent_name) : NULL;

	if (parent == entry->parent)
		return;
	/* Some changes of parent have no event, and a link that is out of date may close a loop. */
	if (is_at_or_below(parent, entry))
		parent = &unlisted;
	list_del_init(&entry->in_parent);
	if (parent)
		list_add(&entry->in_parent, &parent->children);
	/* A reader that follows it must see the parent's name. */
	smp_store_release(&entry->parent, parent);
}

const char *socstat_entry_parent_name(const struct socstat_entry *entry)
{
	/* Pairs with the release in socstat_entry_set_parent(). */
	const struct socstat_entry *parent = smp_load_acquire(&entry->parent);

	return parent && parent != &unlisted ? parent->name : NULL;
}

/* The entry after @at in a depth-first walk below @top. A probe has no stack for recursion. */
static struct socstat_entry *next_below(struct socstat_entry *top, struct socstat_entry *at)
{
	if (!list_empty(&at->children))
		return list_first_entry(&at->children, struct socstat_entry, in_parent);
	for (; at != top; at = at->parent)
		if (!list_is_last(&at->in_parent, &at->parent->children))
			return list_next_entry(at, in_parent);
	return NULL;
}

bool socstat_entries_switch(const char *name, const char *parent_name)
{
	struct socstat_entry *mux = find_present(name), *entry;

	for (entry = next_below(mux, mux); entry; entry = next_below(mux, entry)) {
		entry->was_switched = true;
		socstat_entry_unsettle(entry);
	}
	if (mux == &unlisted)
		return !list_empty(&mux->children);
	mux->was_switched = true;
	socstat_entry_set_parent(mux, parent_name);
	return true;
}
