// SPDX-License-Identifier: GPL-2.0-only
#include <linux/atomic.h>
#include <linux/hashtable.h>
#include <linux/mm.h>
#include <linux/moduleparam.h>
#include <linux/slab.h>
#include <linux/stringhash.h>
#include <linux/vmalloc.h>

#include "clock/clock.h"
#include "clock/filter.h"
#include "clock/rate_tables.h"
#include "socstat/escape.h"

#define NAME_INDEX_BITS 9

/* So many clocks can appear before a worker has made room for more. */
#define FREE_SLOTS_MIN 256

static unsigned int max_clocks = 512;
module_param(max_clocks, uint, 0444);
MODULE_PARM_DESC(max_clocks, "Clocks to keep totals for, at 0.7 KiB each (1 to 16384; default 512)");

/*
 * Guards the adding of clocks, and @paused. Lookups take no lock, since a clock
 * is complete before it is published, and is never removed.
 */
static DEFINE_RAW_SPINLOCK(table_lock);
static struct socstat_clock *clocks;
static struct socstat_clock *more_clocks; /* the slots past max_clocks, which gated clks may need */
static bool has_activity;
static DEFINE_HASHTABLE(name_index, NAME_INDEX_BITS);
static unsigned int count;
static unsigned int count_gated; /* the clks that an enable or a disable started */
static unsigned int count_ungated; /* the others */
static unsigned int count_of[SOCSTAT_CLOCK_CLASSES];
static bool paused;

static atomic64_t dropped[SOCSTAT_CLOCK_CLASSES];
static bool vendor_in_hz;
static void (*on_change)(void);

int socstat_clocks_init(void (*changed)(void))
{
	int err;

	if (!max_clocks || max_clocks > SOCSTAT_CLOCKS_MAX) {
		pr_err("max_clocks=%u is not from 1 to %u\n", max_clocks, SOCSTAT_CLOCKS_MAX);
		return -EINVAL;
	}
	on_change = changed;
	/* Not kvzalloc(), which would round up to a power of two. */
	clocks = vzalloc(array_size(max_clocks, sizeof(*clocks)));
	if (!clocks)
		return -ENOMEM;
	err = socstat_rate_tables_init();
	if (err)
		vfree(clocks);
	return err;
}

static struct socstat_clock_table *table_of(struct socstat_clock *clock)
{
	struct socstat_rate_table *rates = socstat_rate_times_table(&clock->times);

	return rates ? container_of(rates, struct socstat_clock_table, rates) : NULL;
}

void socstat_clocks_exit(void)
{
	struct socstat_clock *clock;

	socstat_for_each_clock(clock) {
		kfree(clock->label);
		socstat_rate_table_free(table_of(clock));
		if (socstat_clock_has_limits(clock))
			kfree(clock->scaling.limits.causes);
	}
	socstat_rate_tables_exit();
	vfree(more_clocks);
	vfree(clocks);
}

static int add_slots(void)
{
	struct socstat_clock *more;

	if (READ_ONCE(more_clocks) || READ_ONCE(count) + FREE_SLOTS_MIN < max_clocks)
		return 0;
	more = vzalloc(array_size(max_clocks, sizeof(*more)));
	if (!more)
		return -ENOMEM;
	if (cmpxchg(&more_clocks, NULL, more))
		vfree(more);
	return 0;
}

int socstat_clocks_grow(void)
{
	return READ_ONCE(has_activity) ? add_slots() : 0;
}

int socstat_clocks_add_activity(void)
{
	struct socstat_clock *clock;
	unsigned long flags;
	int err = add_slots();

	if (err || has_activity)
		return err;
	raw_spin_lock_irqsave(&table_lock, flags);
	WRITE_ONCE(has_activity, true);
	raw_spin_unlock_irqrestore(&table_lock, flags);
	socstat_for_each_clock(clock) {
		raw_spin_lock_irqsave(&clock->lock, flags);
		if (socstat_clock_can_be_active(clock))
			WRITE_ONCE(clock->activity, &clock->own_activity);
		raw_spin_unlock_irqrestore(&clock->lock, flags);
	}
	on_change();
	return 0;
}

void socstat_clocks_forget_activity(enum socstat_clock_class clock_class)
{
	struct socstat_clock *clock;
	unsigned long flags;

	socstat_for_each_clock(clock) {
		if (clock->clock_class != clock_class)
			continue;
		raw_spin_lock_irqsave(&clock->lock, flags);
		socstat_clock_charge(clock);
		clock->activity->known = false;
		clock->activity->users = 0;
		raw_spin_unlock_irqrestore(&clock->lock, flags);
	}
}

unsigned int socstat_clocks_slots(void)
{
	return 2 * max_clocks;
}

static struct socstat_clock *slot_at(unsigned int slot)
{
	return slot < max_clocks ? &clocks[slot] : &READ_ONCE(more_clocks)[slot - max_clocks];
}

unsigned int socstat_clocks_count_of(enum socstat_clock_class clock_class)
{
	return READ_ONCE(count_of[clock_class]);
}

struct socstat_clock *socstat_clock_at(unsigned int slot)
{
	/* Pairs with the release in add(). */
	return slot < smp_load_acquire(&count) ? slot_at(slot) : NULL;
}

void socstat_clocks_vendor_in_hz(void)
{
	vendor_in_hz = true;
}

static __always_inline void charge(struct socstat_clock *clock, u64 now)
{
	struct socstat_limits *limits = &clock->scaling.limits;
	struct socstat_activity *activity = clock->activity;
	struct socstat_rate_times *times = &clock->times;
	struct socstat_active_time active = {};
	u64 ns;

	/* Another CPU's time may have been a little ahead. */
	if (activity)
		now = max(now, socstat_activity_since(activity, times));
	ns = socstat_rate_times_charge(times, now);
	if (activity)
		active = socstat_activity_charge(activity, times, ns);
	if (!socstat_clock_has_limits(clock) || !limits->range.top)
		return;
	socstat_limits_charge(limits, socstat_rate_times_rate(times), ns);
	if (activity && activity->known)
		socstat_limits_charge_load(limits, ns, active);
}

void socstat_clock_charge(struct socstat_clock *clock)
{
	charge(clock, socstat_now());
}

static void use_table(struct socstat_clock *clock, struct socstat_clock_table *table)
{
	socstat_rate_times_use_table(&clock->times, &table->rates);
	memcpy(table->active, clock->few_active, sizeof(clock->few_active));
	clock->own_activity.buckets = table->active;
}

/* Without a spare, the time goes to "other" until the clock's next event. */
static noinline void make_room_for(struct socstat_clock *clock, u64 rate)
{
	struct socstat_clock_table *spare;

	if (*socstat_rate_times_entry(&clock->times, rate))
		return;
	spare = socstat_rate_table_take_spare();
	if (spare)
		use_table(clock, spare);
}

static __always_inline void open_rate(struct socstat_clock *clock, u64 rate)
{
	struct socstat_rate_times *times = &clock->times;

	if (unlikely(rate == SOCSTAT_RATE_UNKNOWN)) {
		times->open = SOCSTAT_BUCKET_UNKNOWN;
		return;
	}
	if (times->room == SOCSTAT_FEW_BUCKETS && times->end == times->room)
		make_room_for(clock, rate);
	socstat_rate_times_switch(times, rate);
}

void socstat_clock_set_at(struct socstat_clock *clock, u64 now, u64 rate)
{
	charge(clock, now);
	open_rate(clock, rate);
}

void socstat_clock_correct(struct socstat_clock *clock, u64 rate)
{
	/* The event that had the wrong rate was counted as the transition. */
	if (clock->times.open != SOCSTAT_BUCKET_UNKNOWN && rate != SOCSTAT_RATE_UNKNOWN)
		clock->times.rate = rate;
	open_rate(clock, rate);
}

/* May sleep. Without memory, the clock takes a spare when it needs one. */
static void add_table(struct socstat_clock *clock)
{
	struct socstat_rate_times *times = &clock->times;
	struct socstat_clock_table *table;

	/* A clock never gives its table back. */
	if (data_race(times->room) == SOCSTAT_BUCKETS)
		return;
	table = socstat_rate_table_alloc(GFP_KERNEL);
	raw_spin_lock_irq(&clock->lock);
	if (table && times->room < SOCSTAT_BUCKETS) {
		use_table(clock, table);
		table = NULL;
	}
	raw_spin_unlock_irq(&clock->lock);
	socstat_rate_table_free(table);
}

static u32 hash_of(const char *name)
{
	return hashlen_hash(hashlen_string(NULL, name));
}

struct socstat_clock *socstat_clock_find(enum socstat_clock_class clock_class, const char *name)
{
	struct socstat_clock *clock;

	/* No clock is removed, so this needs no rcu_read_lock(). */
	hash_for_each_possible_rcu(name_index, clock, node, hash_of(name), true)
		if (clock->clock_class == clock_class && !strcmp(clock->name, name))
			return clock;
	return NULL;
}

/*
 * A "no" needs no lock. The acquires pair with the releases in add(): the clock
 * that took the last slot can be found.
 */
static bool has_room(enum socstat_clock_class clock_class, bool gated)
{
	if (smp_load_acquire(&count) >= max_clocks && !READ_ONCE(more_clocks)) /* see above */
		return false;
	if (gated)
		return smp_load_acquire(&count_gated) < max_clocks; /* see above */
	return socstat_class_has_room(clock_class, max_clocks,
				      smp_load_acquire(&count_ungated), /* see above */
				      smp_load_acquire(&count_of[clock_class])); /* see above */
}

static void add_past(struct socstat_clock *clock, const struct socstat_clk_past *past)
{
	u64 observed_at_rate = min(past->observed_ns, past->rate_ns);
	u64 observed_before = past->observed_ns - observed_at_rate;
	struct socstat_activity *activity = clock->activity;
	u32 open = clock->times.open;

	clock->times.buckets[open].ns += past->rate_ns;
	clock->times.buckets[SOCSTAT_BUCKET_UNKNOWN].ns += observed_before;
	if (!past->knows_enabled)
		return;
	socstat_activity_found(activity, past->enabled);
	activity->observed_ns = past->observed_ns;
	if (!past->enabled)
		return;
	activity->buckets[open].active_ns += observed_at_rate;
	activity->buckets[open].busy_ns += observed_at_rate;
	activity->buckets[SOCSTAT_BUCKET_UNKNOWN].active_ns += observed_before;
	activity->buckets[SOCSTAT_BUCKET_UNKNOWN].busy_ns += observed_before;
}

static struct socstat_clock *add(enum socstat_clock_class clock_class, const char *name, u64 rate,
				 const struct socstat_bins *bins,
				 const struct socstat_clk_past *past, bool gated)
{
	unsigned int *taken = gated ? &count_gated : &count_ungated;
	size_t length = strnlen(name, SOCSTAT_NAME_MAX + 1);
	struct socstat_clock *clock = slot_at(count);
	u64 now = socstat_now();

	lockdep_assert_held(&table_lock);

	if (length > SOCSTAT_NAME_MAX)
		return NULL;
	memcpy(clock->name, name, length);
	raw_spin_lock_init(&clock->lock);
	clock->clock_class = clock_class;
	clock->in_hz = clock_class != SOCSTAT_VENDOR || vendor_in_hz;
	clock->slot = count;
	clock->own_activity.buckets = clock->few_active;
	if (has_activity && socstat_clock_can_be_active(clock))
		clock->activity = &clock->own_activity;
	socstat_rate_times_start(&clock->times, now);
	if (bins)
		clock->times.bins = *bins;
	if (rate != SOCSTAT_RATE_UNKNOWN)
		socstat_rate_times_set(&clock->times, now, rate);
	if (past)
		add_past(clock, past);
	if (paused)
		socstat_rate_times_pause(&clock->times, now);

	hash_add_rcu(name_index, &clock->node, hash_of(name));
	smp_store_release(&count, count + 1); /* for socstat_clock_at() */
	smp_store_release(&count_of[clock_class], count_of[clock_class] + 1); /* for has_room() */
	smp_store_release(taken, *taken + 1); /* for has_room() */
	on_change();
	return clock;
}

static struct socstat_clock *get(enum socstat_clock_class clock_class, const char *name, u64 rate,
				 const struct socstat_bins *bins,
				 const struct socstat_clk_past *past, bool gated)
{
	struct socstat_clock *clock = socstat_clock_find(clock_class, name);
	unsigned long flags;

	if (clock || !socstat_filter_admits(clock_class, name))
		return clock;

	if (has_room(clock_class, gated)) {
		raw_spin_lock_irqsave(&table_lock, flags);
		clock = socstat_clock_find(clock_class, name);
		if (!clock && has_room(clock_class, gated))
			clock = add(clock_class, name, rate, bins, past, gated);
		raw_spin_unlock_irqrestore(&table_lock, flags);
	} else {
		/* Another CPU may have just given this clock the last slot. */
		clock = socstat_clock_find(clock_class, name);
	}

	if (!clock)
		socstat_clocks_drop(clock_class);
	return clock;
}

struct socstat_clock *socstat_clock_get(enum socstat_clock_class clock_class, const char *name,
					u64 rate)
{
	return get(clock_class, name, rate, NULL, NULL, false);
}

struct socstat_clock *socstat_clock_get_policy(const char *name, u64 rate,
					       const struct socstat_bins *bins)
{
	struct socstat_clock *clock = get(SOCSTAT_CPUFREQ, name, rate, bins, NULL, false);

	if (!clock)
		return NULL;
	add_table(clock);
	raw_spin_lock_irq(&clock->lock);
	socstat_rate_times_list_bins(&clock->times);
	raw_spin_unlock_irq(&clock->lock);
	return clock;
}

struct socstat_clock *socstat_clock_get_clk(const char *name, const struct socstat_clk_past *past,
					    bool gated)
{
	return get(SOCSTAT_CLK, name, past->rate, NULL, past, gated);
}

void socstat_clock_set_label(struct socstat_clock *clock, const char *label)
{
	size_t size = SOCSTAT_ESCAPED_SIZE(strlen(label));
	char *copy = kmalloc(size, GFP_KERNEL);

	if (!copy)
		return;
	if (cmpxchg(&clock->label, NULL, socstat_escape(copy, size, label)))
		kfree(copy);
	else
		on_change();
}

void socstat_clocks_drop(enum socstat_clock_class clock_class)
{
	atomic64_inc(&dropped[clock_class]);
}

u64 socstat_clocks_dropped(enum socstat_clock_class clock_class)
{
	return atomic64_read(&dropped[clock_class]);
}

static void set_paused(bool pause)
{
	struct socstat_clock *clock;
	unsigned long flags;

	raw_spin_lock_irqsave(&table_lock, flags);
	paused = pause;
	raw_spin_unlock_irqrestore(&table_lock, flags);

	/* Later clocks start in the new state. Interrupts get a turn after each of the others. */
	socstat_for_each_clock(clock) {
		raw_spin_lock_irqsave(&clock->lock, flags);
		socstat_clock_charge(clock);
		if (pause)
			socstat_rate_times_pause(&clock->times, clock->times.since);
		else
			socstat_rate_times_resume(&clock->times, socstat_now());
		raw_spin_unlock_irqrestore(&clock->lock, flags);
	}
}

void socstat_clocks_pause(void)
{
	set_paused(true);
}

void socstat_clocks_resume(void)
{
	set_paused(false);
}

void socstat_clock_set(struct socstat_clock *clock, u64 rate)
{
	unsigned long flags;

	raw_spin_lock_irqsave(&clock->lock, flags);
	socstat_clock_set_locked(clock, rate);
	raw_spin_unlock_irqrestore(&clock->lock, flags);
}

void socstat_clock_add_rate(struct socstat_clock *clock, u64 rate)
{
	add_table(clock);
	raw_spin_lock_irq(&clock->lock);
	socstat_rate_times_add_rate(&clock->times, rate);
	raw_spin_unlock_irq(&clock->lock);
}

u64 socstat_clock_bucket_rate(struct socstat_clock *clock, u32 bucket)
{
	unsigned long flags;
	u64 rate;

	raw_spin_lock_irqsave(&clock->lock, flags);
	rate = clock->times.buckets[bucket].rate;
	raw_spin_unlock_irqrestore(&clock->lock, flags);
	return rate;
}
