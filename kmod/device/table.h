/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The devices that use runtime PM. An entry holds no reference, which would delay the device's
 * release until its driver's module may have gone. So its pointer is only compared, and the entry
 * is brought up to date by whoever has the device in hand: a probe, or a walk.
 */
#ifndef SOCSTAT_DEVICE_TABLE_H
#define SOCSTAT_DEVICE_TABLE_H

#include <linux/pm_runtime.h>
#include <linux/sched.h>

#include "core/symbol.h"
#include "core/tally.h"

#define SOCSTAT_DEVICE_NAME_SIZE 64
/* The rest is for "@65535". */
#define SOCSTAT_DEVICE_NAME_MAX (SOCSTAT_DEVICE_NAME_SIZE - 7)

enum socstat_holder_sort {
	SOCSTAT_HOLDER_UNKNOWN,
	SOCSTAT_HOLDER_PROGRAM,
	SOCSTAT_HOLDER_MODULE,
	SOCSTAT_HOLDER_FUNCTION,
	SOCSTAT_HOLDER_CONTROL,
	SOCSTAT_HOLDER_CHILD,
	SOCSTAT_HOLDER_CONSUMER,
};

/**
 * struct socstat_taker - whoever last took a device from unused to used
 * @sort: unknown too if it was taken for another device, whose own time then tells
 * @is_pending: @stack has yet to be named
 * @name: of the program, the module or the function
 * @context: the work item or the task of a taker in the kernel, if known; never followed
 * @stack: at that moment
 */
struct socstat_taker {
	u8 sort;
	bool is_pending;
	char name[SOCSTAT_SYMBOL_SIZE / 2];
	const void *context;
	struct socstat_stack stack;
};

/**
 * struct socstat_device - one device and its totals
 * @node: in the index, until the device has gone
 * @dev: never followed; NULL if the entry is free
 * @name: not escaped. The first walk that sees it may add a suffix to @name_length bytes.
 * @subsystem: its bus or its class; may be empty
 * @name_length: of the kernel's name, as far as it is kept
 * @is_new: no walk has made its name unique yet
 * @is_paused: it may have changed unseen, so the kernel's totals are to be read afresh
 * @is_active: at the last look
 * @is_forbidden: its power/control says "on"
 * @ignores_children: an active child doesn't keep it active
 * @users: its usage count at the last walk
 * @walk: the last one that saw it, or the one that began before it was added
 * @since_ns: the boot time of its first walk
 * @booked_ns: the time that the PM core had booked at the last look. Less means a new device.
 * @kernel_active_ns: the PM core's total at the last look
 * @kernel_suspended_ns: likewise
 * @active_ns: our total
 * @suspended_ns: likewise
 * @unwalked_ns: active time since the last walk
 * @unclaimed_ns: the part of that with no taker, and no "control"
 * @step: the last two as the current walk found them, and the most that a dependent explains
 * @taker: charged while it is active, unless it is forbidden
 * @holders: the active time by who held it
 */
struct socstat_device {
	struct hlist_node node;
	const struct device *dev;
	char name[SOCSTAT_DEVICE_NAME_SIZE];
	char subsystem[16];
	u8 name_length;
	bool is_new, is_paused, is_active, is_forbidden, ignores_children;
	int users;
	unsigned int walk;
	u64 since_ns, booked_ns;
	u64 kernel_active_ns, kernel_suspended_ns;
	u64 active_ns, suspended_ns;
	u64 unwalked_ns, unclaimed_ns;
	struct {
		u64 active_ns, unclaimed_ns, explained_ns;
	} step;
	struct socstat_taker taker;
	struct socstat_tally holders;
};

/**
 * struct socstat_device_table - the entries
 * @lock: guards the entries and the members below. It is taken inside a device's power.lock, and
 *	the locks of the holders and of the symbols inside it.
 * @entries: the first @used have been in use
 * @used: see @entries
 * @walk: counts the walks
 * @has_all: each device with runtime PM had an entry at the last walk, and none was refused since
 * @holders: the rows of the entries' tallies
 */
struct socstat_device_table {
	raw_spinlock_t lock;
	struct socstat_device *entries;
	unsigned int used, walk;
	bool has_all;
	struct socstat_tally_pool holders;
};

extern struct socstat_device_table socstat_devices;

/* Only a walk frees an entry, so whoever keeps walks out may go through them unlocked. */
#define socstat_for_each_device_entry(entry)						\
	for ((entry) = socstat_devices.entries;						\
	     (entry) < socstat_devices.entries + READ_ONCE(socstat_devices.used); (entry)++)

/* Most devices never had it. */
static inline bool socstat_has_had_runtime_pm(struct device *dev)
{
	/* As a hint this needs no lock. */
	return data_race(pm_runtime_enabled(dev) || dev->power.accounting_timestamp);
}

/* Hold the device's power.lock. */
static inline u64 socstat_booked_ns(const struct device *dev)
{
	return dev->power.active_time + dev->power.suspended_time;
}

int socstat_device_table_init(unsigned int size);
void socstat_device_table_exit(void);

/* Hold the table's lock for the next five. */

/* @dev may be any pointer. The entry may be that of an earlier device at this address. */
struct socstat_device *socstat_device_find(const struct device *dev);

/*
 * Finds or adds the entry of @dev, and charges it up to @now. Hold the device's power.lock.
 * Returns NULL if there is no room.
 */
struct socstat_device *socstat_device_update(struct device *dev, u64 now);

void socstat_device_add_holder(struct socstat_device *entry, const char *name,
			       enum socstat_holder_sort sort, u64 ns);

/* Names a taker that is pending, if the symbols are at hand. */
void socstat_taker_resolve(struct socstat_taker *taker);

/* Afterwards no probe finds it. */
void socstat_device_unlink(struct socstat_device *entry);

/* For an entry that is unlinked. May sleep. */
void socstat_device_free(struct socstat_device *entry);

#endif
