/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The inventory finds the clks that send no event, and mends the rates that no event tells.
 * The rest of the module calls these functions, and the last two of entry.h.
 */
#ifndef SOCSTAT_CLOCK_INVENTORY_H
#define SOCSTAT_CLOCK_INVENTORY_H

#include <linux/compiler.h>
#include <linux/types.h>

struct kobject;
struct socstat_writer;

#ifdef CONFIG_COMMON_CLK

/* For the probe of a new parent, under the prepare lock. @parent_name is NULL for none. */
void socstat_inventory_on_parent(const char *name, const char *parent_name);

extern bool socstat_inventory_in_doubt;

/* For the probe of a new rate. The event has the rate that was planned, even if that failed. */
static __always_inline void socstat_inventory_on_rate(void)
{
	WRITE_ONCE(socstat_inventory_in_doubt, true);
}

/* The functions from here on may sleep. */

/* Call this before a read, with no lock that a walk takes. It waits for a walk, if one is due. */
void socstat_inventory_catch_up(void);

/* The same, but a walk is due. */
void socstat_inventory_refresh(void);

int socstat_inventory_sysfs_init(struct kobject *root);
void socstat_inventory_sysfs_exit(struct kobject *root);
void socstat_inventory_snapshot(struct socstat_writer *writer);

/* Call this when every source has stopped, and no reader is left. */
void socstat_inventory_exit(void);

#else

static inline void socstat_inventory_catch_up(void) {}
static inline void socstat_inventory_refresh(void) {}
static inline int socstat_inventory_sysfs_init(struct kobject *root) { return 0; }
static inline void socstat_inventory_sysfs_exit(struct kobject *root) {}
static inline void socstat_inventory_snapshot(struct socstat_writer *writer) {}
static inline void socstat_inventory_exit(void) {}

#endif

#endif
