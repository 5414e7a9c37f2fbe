/* SPDX-License-Identifier: GPL-2.0-only */
/* The entries' parents and children. The prepare lock guards them, but for the last function. */
#ifndef SOCSTAT_CLOCK_INVENTORY_TREE_H
#define SOCSTAT_CLOCK_INVENTORY_TREE_H

#include <linux/types.h>

struct socstat_entry;

/* @parent_name is NULL for none. The parent need have no entry. */
void socstat_entry_set_parent(struct socstat_entry *entry, const char *parent_name);

/*
 * The clk @name has a new parent, so the rates of the entries below it become unknown.
 * Returns false if that concerns no entry.
 */
bool socstat_entries_switch(const char *name, const char *parent_name);

/* NULL for none, or for one that has no entry. */
const char *socstat_entry_parent_name(const struct socstat_entry *entry);

#endif
