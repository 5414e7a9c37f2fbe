/* SPDX-License-Identifier: GPL-2.0-only */
/* The devices that use each entry's clk. Every function here may sleep. */
#ifndef SOCSTAT_CLOCK_INVENTORY_USERS_H
#define SOCSTAT_CLOCK_INVENTORY_USERS_H

#include <linux/list.h>
#include <linux/mutex.h>

struct device_node;
struct socstat_entry;
struct socstat_site;

/**
 * struct socstat_user - a node that names a clk
 * @in_entry: in the entry's list
 * @node: only compared
 * @last_walk: the number of the walk that last found it
 * @is_bound: its device has a driver
 * @device: the name of that device, escaped; NULL if it has none
 * @bus: likewise, but empty if it has none
 */
struct socstat_user {
	struct list_head in_entry;
	const struct device_node *node;
	unsigned int last_walk;
	bool is_bound;
	const char *device;
	char bus[];
};

/* Guards every entry's list of users. No lock is taken inside it. */
extern struct mutex socstat_users_lock;

int socstat_users_add(struct socstat_entry *entry, const struct socstat_site *consumer,
		      unsigned int walk);

/* Remove those that were not added by @walk. No walk has the number 0. */
void socstat_users_sweep(struct socstat_entry *entry, unsigned int walk);

#endif
