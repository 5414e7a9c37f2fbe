// SPDX-License-Identifier: GPL-2.0-only
#include <linux/atomic.h>
#include <linux/hash.h>
#include <linux/mm.h>
#include <linux/moduleparam.h>
#include <linux/slab.h>
#include <linux/sort.h>
#include <linux/stringhash.h>
#include <linux/vmalloc.h>

#include "clock.h"
#include "filter.h"

#define NAME_INDEX_BITS 9
#define CLOCKS_MAX 16384

static unsigned int max_clocks = 512;
module_param(max_clocks, uint, 0444);
MODULE_PARM_DESC(max_clocks, "Clocks to keep totals for, at 2 KiB each (1 to 16384; default 512)");

const char *const socstat_source_names[SOCSTAT_SOURCES] = {
	[SOCSTAT_CLK] = "clk",
	[SOCSTAT_CPUFREQ] = "cpufreq",
	[SOCSTAT_DEVFREQ] = "devfreq",
	[SOCSTAT_VENDOR] = "vendor",
};

/*
 * Guards the taking of slots, and @paused. Lookups do without it: a clock is
 * whole before it is published, and is never taken back. Nests outside a
 * clock's lock.
 */
static DEFINE_RAW_SPINLOCK(table_lock);
static struct socstat_clock *clocks;
static struct socstat_clock *name_index[1 << NAME_INDEX_BITS];
static unsigned int count;
static unsigned int count_of[SOCSTAT_SOURCES];
static bool paused;

static atomic64_t dropped[SOCSTAT_SOURCES];
static bool vendor_in_hz;
static void (*on_change)(void);

int socstat_clocks_init(void (*changed)(void))
{
	if (!max_clocks || max_clocks > CLOCKS_MAX) {
		pr_err("max_clocks=%u is not from 1 to %u\n", max_clocks, CLOCKS_MAX);
		return -EINVAL;
	}
	on_change = changed;
	/* Not kvzalloc(), which would round up to a power of two. */
	clocks = vzalloc(array_size(max_clocks, sizeof(*clocks)));
	return clocks ? 0 : -ENOMEM;
}

void socstat_clocks_exit(void)
{
	struct socstat_clock *clock;

	socstat_for_each_clock(clock)
		kfree(clock->label);
	vfree(clocks);
}

unsigned int socstat_clocks_limit(void)
{
	return max_clocks;
}

unsigned int socstat_clocks_count_of(enum socstat_source source)
{
	return READ_ONCE(count_of[source]);
}

struct socstat_clock *socstat_clock_at(unsigned int slot)
{
	/* Pairs with the release in add(). */
	return slot < smp_load_acquire(&count) ? &clocks[slot] : NULL;
}

void socstat_clocks_vendor_in_hz(void)
{
	vendor_in_hz = true;
}

static struct socstat_clock **chain_of(const char *name)
{
	return &name_index[hash_32(hashlen_hash(hashlen_string(NULL, name)), NAME_INDEX_BITS)];
}

struct socstat_clock *socstat_clock_find(enum socstat_source source, const char *name)
{
	/* Pairs with the release in add(). */
	struct socstat_clock *clock = smp_load_acquire(chain_of(name));

	while (clock && (clock->source != source || strcmp(clock->name, name)))
		clock = clock->next;
	return clock;
}

/*
 * Vendor names have no bound, so they get half the table at most. Policies and
 * devices matter most and may come late, so the last slots are theirs.
 */
static bool has_room(enum socstat_source source)
{
	if (source == SOCSTAT_VENDOR && count_of[source] >= max_clocks / 2)
		return false;
	if (source == SOCSTAT_VENDOR || source == SOCSTAT_CLK)
		return count < max_clocks - max_clocks / 64;
	return count < max_clocks;
}

static struct socstat_clock *add(enum socstat_source source, const char *name, u64 rate)
{
	struct socstat_clock *clock = &clocks[count];
	struct socstat_clock **chain;
	u64 now = socstat_now();

	lockdep_assert_held(&table_lock);

	if (strscpy(clock->name, name, sizeof(clock->name)) < 0)
		return NULL;
	raw_spin_lock_init(&clock->lock);
	clock->source = source;
	clock->in_hz = source != SOCSTAT_VENDOR || vendor_in_hz;
	clock->slot = count;
	socstat_ledger_start(&clock->ledger, now);
	if (rate != SOCSTAT_RATE_UNKNOWN)
		socstat_ledger_set(&clock->ledger, now, rate);
	if (paused)
		socstat_ledger_pause(&clock->ledger, now);

	chain = chain_of(clock->name);
	clock->next = *chain;
	/* Whoever finds the clock, by name or by slot, finds it whole. */
	smp_store_release(chain, clock);
	smp_store_release(&count, count + 1); /* likewise */
	WRITE_ONCE(count_of[source], count_of[source] + 1);
	on_change();
	return clock;
}

struct socstat_clock *socstat_clock_get(enum socstat_source source, const char *name,
					u64 rate)
{
	struct socstat_clock *clock = socstat_clock_find(source, name);
	unsigned long flags;

	if (clock || !socstat_filter_admits(socstat_source_names[source], name))
		return clock;

	raw_spin_lock_irqsave(&table_lock, flags);
	clock = socstat_clock_find(source, name);
	if (!clock && has_room(source))
		clock = add(source, name, rate);
	raw_spin_unlock_irqrestore(&table_lock, flags);

	if (!clock)
		socstat_clocks_drop(source);
	return clock;
}

void socstat_clock_set_label(struct socstat_clock *clock, const char *label)
{
	const char *copy = kstrndup(label, SOCSTAT_NAME_MAX, GFP_KERNEL);

	if (cmpxchg(&clock->label, NULL, copy))
		kfree(copy);
	else
		on_change();
}

void socstat_clocks_drop(enum socstat_source source)
{
	atomic64_inc(&dropped[source]);
}

u64 socstat_clocks_dropped(enum socstat_source source)
{
	return atomic64_read(&dropped[source]);
}

static void set_paused(bool pause)
{
	struct socstat_clock *clock;
	unsigned long flags;

	raw_spin_lock_irqsave(&table_lock, flags);
	paused = pause;
	socstat_for_each_clock(clock) {
		raw_spin_lock(&clock->lock);
		if (pause)
			socstat_ledger_pause(&clock->ledger, socstat_now());
		else
			socstat_ledger_resume(&clock->ledger, socstat_now());
		raw_spin_unlock(&clock->lock);
	}
	raw_spin_unlock_irqrestore(&table_lock, flags);
}

void socstat_clocks_pause(void)
{
	set_paused(true);
}

void socstat_clocks_resume(void)
{
	set_paused(false);
}

void socstat_clock_lose(struct socstat_clock *clock)
{
	unsigned long flags;

	raw_spin_lock_irqsave(&clock->lock, flags);
	socstat_ledger_lose(&clock->ledger, socstat_now());
	raw_spin_unlock_irqrestore(&clock->lock, flags);
}

void socstat_clock_list(struct socstat_clock *clock, u64 rate)
{
	unsigned long flags;

	raw_spin_lock_irqsave(&clock->lock, flags);
	socstat_ledger_list(&clock->ledger, rate);
	clock->top_rate = max(clock->top_rate, rate);
	raw_spin_unlock_irqrestore(&clock->lock, flags);
}

static int compare_rates(const void *left, const void *right)
{
	const struct socstat_bucket *a = left, *b = right;

	return (a->rate > b->rate) - (a->rate < b->rate);
}

void socstat_clock_read(struct socstat_clock *clock, struct socstat_reading *reading)
{
	struct socstat_ledger *copy = &reading->ledger;
	unsigned long flags;

	raw_spin_lock_irqsave(&clock->lock, flags);
	socstat_ledger_charge(&clock->ledger, socstat_now());
	memcpy(copy, &clock->ledger, offsetof(struct socstat_ledger, buckets[clock->ledger.end]));
	reading->top_rate = clock->top_rate;
	raw_spin_unlock_irqrestore(&clock->lock, flags);

	sort(&copy->buckets[SOCSTAT_BUCKET_FIRST_RATE], copy->end - SOCSTAT_BUCKET_FIRST_RATE,
	     sizeof(copy->buckets[0]), compare_rates, NULL);
}
