/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The table of clocks. A clock keeps its slot until the module unloads, so a
 * pointer to one needs no reference. Unless it says otherwise, a function here
 * can be called in any context but NMI.
 */
#ifndef SOCSTAT_CLOCK_CLOCK_H
#define SOCSTAT_CLOCK_CLOCK_H

#include <linux/spinlock.h>
#include <linux/ktime.h>

#include "clock/activity.h"
#include "clock/clk_state.h"
#include "clock/limits.h"
#include "socstat/clock_class.h"
#include "socstat/offline_time.h"
#include "socstat/rate_times.h"

#define SOCSTAT_CLOCKS_MAX 16384 /* for max_clocks */

struct socstat_object;
struct socstat_power_table;

/**
 * struct socstat_scaling - the totals that only a policy or a devfreq device has
 * @has_runtime_pm: it is a device that was seen to use runtime PM
 * @runtime_suspended_ns: that device's time in runtime suspend
 * @offline: of a policy
 * @limits: its range, and the time that it was narrowed
 */
struct socstat_scaling {
	union {
		struct {
			bool has_runtime_pm;
			u64 runtime_suspended_ns;
		};
		struct socstat_offline_time offline;
	};
	struct socstat_limits limits;
};

/**
 * struct socstat_clock - one clock and its totals
 * @name: as the source gave it, not escaped, and padded with zeros
 * @clock_class: with @name, the clock's identity
 * @in_hz: false for a vendor's value of no known unit
 * @limits_unknown: its source can't tell its limits, so their totals are not shown
 * @folder_state: belongs to sysfs.c, as @folder does
 * @slot: its place in the table
 * @folder: in sysfs; NULL until a worker has made it
 * @node: in the index of names
 * @label: a policy's CPUs, or the device tree's name for a clk; escaped, and set once
 * @parent_name: a clk's parent at its first enable or disable, or NULL. It points to the name
 *	of a clock or of an entry in the inventory, and those stay.
 * @power: its table from the energy model, or NULL; set once
 * @refresh: optional. A read calls it first, to update totals that have no
 *	event. May sleep.
 * @lock: guards the members below. It is raw, since cpufreq reports from inside
 *	the scheduler. No lock is taken inside it.
 * @followers: how many device-tree entries report this clock's rate
 * @followed: the clk whose notifier reports this rate. NULL if there is none, or
 *	a new clk took the name.
 * @activity: of a policy or a clk, once the parameter has asked for it; else NULL.
 *	A GPU gives its devfreq clock one of its own, and shows it as its busy time.
 * @own_activity: what @activity points to, unless it is a GPU's
 * @few_active: its buckets, until the clock has a table
 * @times: its time at each rate
 * @scaling: only if socstat_clock_has_limits()
 * @clk: only for a clk. It belongs to clk.c, and @lock doesn't guard it.
 */
struct socstat_clock {
	char name[SOCSTAT_NAME_MAX + 1] __aligned(sizeof(long));
	u8 clock_class;
	bool in_hz;
	bool limits_unknown;
	u8 folder_state;
	unsigned int slot;
	struct socstat_object *folder;
	struct hlist_node node;
	const char *label;
	const char *parent_name;
	struct socstat_power_table *power;
	void (*refresh)(struct socstat_clock *clock);
	raw_spinlock_t lock;
	u16 followers;
	const struct clk_core *followed;
	struct socstat_activity *activity;
	struct socstat_activity own_activity;
	struct socstat_active_time few_active[SOCSTAT_FEW_BUCKETS];
	struct socstat_rate_times times;
	union {
		struct socstat_scaling scaling;
		struct socstat_tracked_clk clk;
	};
};

static inline bool socstat_clock_has_limits(const struct socstat_clock *clock)
{
	return clock->clock_class == SOCSTAT_CPUFREQ || clock->clock_class == SOCSTAT_DEVFREQ;
}

/* Whether it shows the activity that it has. */
static inline bool socstat_clock_can_be_active(const struct socstat_clock *clock)
{
	return clock->clock_class == SOCSTAT_CLK || clock->clock_class == SOCSTAT_CPUFREQ;
}

/* @changed is called, in any context, when a clock, its label or its activity appears. */
int socstat_clocks_init(void (*changed)(void));
void socstat_clocks_exit(void);

/* Gives each policy and clk, now and later, its activity. May sleep. */
int socstat_clocks_add_activity(void);

/* Allocates the slots past max_clocks, once they may soon be needed. May sleep. */
int socstat_clocks_grow(void);

/* The most clocks that there can ever be. */
unsigned int socstat_clocks_slots(void);
unsigned int socstat_clocks_count_of(enum socstat_clock_class clock_class);
struct socstat_clock *socstat_clock_at(unsigned int slot);

/* The count is read again at each step, so a clock may join meanwhile. */
#define socstat_for_each_clock(clock) \
	for ((clock) = socstat_clock_at(0); (clock); (clock) = socstat_clock_at((clock)->slot + 1))

/* The vendor source calls this before its first clock, if it knows the unit. */
void socstat_clocks_vendor_in_hz(void);

struct socstat_clock *socstat_clock_find(enum socstat_clock_class clock_class, const char *name);

/*
 * Find a clock, or start one at @rate, which may be SOCSTAT_RATE_UNKNOWN.
 * Returns NULL for a name that is filtered out, and for one that finds no
 * room, which is counted as a dropped event.
 */
struct socstat_clock *socstat_clock_get(enum socstat_clock_class clock_class, const char *name,
					u64 rate);

/* The same for a cpufreq policy. A new clock gets @bins, unless that is NULL. May sleep. */
struct socstat_clock *socstat_clock_get_policy(const char *name, u64 rate,
					       const struct socstat_bins *bins);

/**
 * struct socstat_clk_past - how a clk has been up to now
 * @rate: or SOCSTAT_RATE_UNKNOWN
 * @rate_ns: for how long
 * @knows_enabled: the next two are valid
 * @enabled: its state
 * @observed_ns: for how long
 */
struct socstat_clk_past {
	u64 rate, rate_ns;
	bool knows_enabled, enabled;
	u64 observed_ns;
};

/*
 * The same for a clk, whose new clock has @past in its totals. One that starts with an enable or
 * a disable is @gated. Those have slots of their own, so that they take no slot from a clock
 * whose rate changes. Only the inventory calls this: see socstat_inventory_get_clock().
 */
struct socstat_clock *socstat_clock_get_clk(const char *name, const struct socstat_clk_past *past,
					    bool gated);

/* May sleep. A label that can't be allocated is left out. */
void socstat_clock_set_label(struct socstat_clock *clock, const char *label);

void socstat_clocks_drop(enum socstat_clock_class clock_class);
u64 socstat_clocks_dropped(enum socstat_clock_class clock_class);

/* Between these two calls no clock is charged. The caller serializes them. */
void socstat_clocks_pause(void);
void socstat_clocks_resume(void);

/*
 * The time for a struct socstat_rate_times. Read it with the clock's lock held.
 * Otherwise it could be older than a time that a reader has already charged.
 * Unlike ktime_get(), this is safe while timekeeping is suspended.
 */
static inline u64 socstat_now(void)
{
	return ktime_get_mono_fast_ns();
}

/* The same, but it stands still in every kind of system suspend. */
u64 socstat_awake_ns(void);

/* Add the time since the last charge. Call it with the lock held, before any change. */
void socstat_clock_charge(struct socstat_clock *clock);

/* From @now the clock runs at @rate, which may be unknown. Call these two with the lock held. */
void socstat_clock_set_at(struct socstat_clock *clock, u64 now, u64 rate);

static inline void socstat_clock_set_locked(struct socstat_clock *clock, u64 rate)
{
	socstat_clock_set_at(clock, socstat_now(), rate);
}

/* The clock has run at @rate since its last charge, whatever it was told. Hold its lock. */
void socstat_clock_correct(struct socstat_clock *clock, u64 rate);

void socstat_clock_set(struct socstat_clock *clock, u64 rate);
void socstat_clock_set_offline(struct socstat_clock *clock, bool offline);

/* Gives the clock a struct socstat_causes, unless it has one. May sleep. */
int socstat_clock_add_causes(struct socstat_clock *clock);

/* From now a policy or a device has that governor, or with NULL none. */
void socstat_clock_set_governor(struct socstat_clock *clock, const char *name);

/* No event will say any more whether the clocks of @clock_class are active. */
void socstat_clocks_forget_activity(enum socstat_clock_class clock_class);

/* The driver of a policy or a device has left, so its rate, range and activity are unknown. */
void socstat_clock_set_unknown(struct socstat_clock *clock);

/* List @rate with no time, before the clock first runs at it. May sleep. */
void socstat_clock_add_rate(struct socstat_clock *clock, u64 rate);

/* The rate of a bucket that is in use. It takes the lock, since the buckets may move. */
u64 socstat_clock_bucket_rate(struct socstat_clock *clock, u32 bucket);

/* For sort(), to put the lowest rate first. */
static inline int socstat_compare_buckets(const void *left, const void *right)
{
	const struct socstat_bucket *a = left, *b = right;

	return (a->rate > b->rate) - (a->rate < b->rate);
}

/* NULL if it has none. */
static inline const char *socstat_clock_label(struct socstat_clock *clock)
{
	/* Pairs with the cmpxchg() in socstat_clock_set_label(). */
	return smp_load_acquire(&clock->label);
}

#endif
