// SPDX-License-Identifier: GPL-2.0-only
#include <linux/hashtable.h>
#include <linux/overflow.h>
#include <linux/slab.h>
#include <linux/stringhash.h>

#include "clock/filter.h"
#include "clock/inventory/entry.h"
#include "clock/source.h"

#define INDEX_BITS 8

/* A planned rate and the rate that is read back often differ by a rounding. */
#define ROUNDING_SHIFT 10

/*
 * Guards each entry's state, and the ticket. Every clk's clock is made inside it, so that either
 * the clock takes over its entry's state, or the entry finds the clock. Lookups take no lock.
 */
static DEFINE_RAW_SPINLOCK(entries_lock);
static DEFINE_HASHTABLE(name_index, INDEX_BITS);
static struct socstat_entry *first, **end = &first;
static unsigned int count;
static unsigned int last_ticket;
static bool hears_gates;
static u64 hears_gates_since_ns;

struct socstat_entry *socstat_entry_next(struct socstat_entry *entry)
{
	struct socstat_entry **link = entry ? &entry->next : &first;

	/* Pairs with the release in socstat_entry_get(). */
	return smp_load_acquire(link);
}

static u32 hash_of(const char *name)
{
	return hashlen_hash(hashlen_string(NULL, name));
}

struct socstat_entry *socstat_entry_find(const char *name)
{
	struct socstat_entry *entry;

	/* No entry is removed, so this needs no rcu_read_lock(). */
	hash_for_each_possible_rcu(name_index, entry, in_index, hash_of(name), true)
		if (!strcmp(entry->name, name))
			return entry;
	return NULL;
}

struct socstat_entry *socstat_entry_get(const char *name)
{
	struct socstat_entry *entry = socstat_entry_find(name);
	size_t length = strlen(name);

	if (entry || length > SOCSTAT_NAME_MAX || count == SOCSTAT_ENTRIES_MAX)
		return entry;
	entry = kzalloc(struct_size(entry, name, length + 1), GFP_KERNEL);
	if (!entry)
		return ERR_PTR(-ENOMEM);
	memcpy(entry->name, name, length);
	entry->is_admitted = socstat_filter_admits(SOCSTAT_CLK, name);
	INIT_LIST_HEAD(&entry->children);
	INIT_LIST_HEAD(&entry->in_parent);
	INIT_LIST_HEAD(&entry->users);

	raw_spin_lock_irq(&entries_lock);
	entry->clock = socstat_clock_find(SOCSTAT_CLK, name);
	hash_add_rcu(name_index, &entry->in_index, hash_of(name));
	smp_store_release(end, entry); /* for socstat_entry_next() */
	raw_spin_unlock_irq(&entries_lock);
	end = &entry->next;
	count++;
	return entry;
}

void socstat_entries_exit(void)
{
	struct socstat_entry *entry;

	while ((entry = first)) {
		first = entry->next;
		kfree(entry);
	}
}

static u64 time_since(u64 now, u64 since_ns)
{
	return now > since_ns ? now - since_ns : 0;
}

/* Give the entry a clock that has its time so far. NULL if it is left out, or finds no slot. */
static struct socstat_clock *get_clock(struct socstat_entry *entry, bool gated)
{
	struct socstat_clk_state *steady = &entry->steady;
	struct socstat_clk_past past = { .rate = SOCSTAT_RATE_UNKNOWN };
	u64 now;

	lockdep_assert_held(&entries_lock);

	if (entry->clock || !entry->is_admitted)
		return entry->clock;
	now = socstat_session_awake_ns();
	if (steady->rate.known) {
		past.rate = steady->rate.value;
		past.rate_ns = time_since(now, steady->since_ns.value);
	}
	if (steady->enabled.known && hears_gates) {
		past.knows_enabled = true;
		past.enabled = steady->enabled.value;
		past.observed_ns = time_since(now, steady->enabled_since_ns.value);
	}
	entry->clock = socstat_clock_get_clk(entry->name, &past, gated);
	entry->was_dropped = !entry->clock;
	memset(steady, 0, sizeof(*steady));
	return entry->clock;
}

struct socstat_clock *socstat_inventory_get_clock(const char *name, u64 rate, bool gated)
{
	const struct socstat_clk_past no_past = { .rate = rate };
	struct socstat_clock *clock;
	struct socstat_entry *entry;
	unsigned long flags;

	/* Each event of such a clk comes here, and need not wait for the lock. */
	if (!socstat_filter_admits(SOCSTAT_CLK, name))
		return NULL;
	raw_spin_lock_irqsave(&entries_lock, flags);
	entry = socstat_entry_find(name);
	clock = entry ? get_clock(entry, gated) : socstat_clock_get_clk(name, &no_past, gated);
	raw_spin_unlock_irqrestore(&entries_lock, flags);
	return clock;
}

static void read_clock(struct socstat_clock *clock, struct socstat_clk_state *state)
{
	u64 rate;

	raw_spin_lock(&clock->lock);
	rate = socstat_rate_times_rate(&clock->times);
	state->rate = socstat_known_if(rate != SOCSTAT_RATE_UNKNOWN, rate);
	if (clock->activity)
		state->enabled = socstat_known_if(clock->activity->known, clock->activity->users);
	raw_spin_unlock(&clock->lock);
}

static void read_locked(struct socstat_entry *entry, struct socstat_clk_state *state)
{
	*state = entry->steady;
	if (entry->clock)
		read_clock(entry->clock, state);
}

void socstat_entry_read(struct socstat_entry *entry, struct socstat_clk_state *state)
{
	unsigned long flags;

	raw_spin_lock_irqsave(&entries_lock, flags);
	read_locked(entry, state);
	raw_spin_unlock_irqrestore(&entries_lock, flags);
}

static bool is_about(u64 rate, u64 other)
{
	return max(rate, other) - min(rate, other) <= min(rate, other) >> ROUNDING_SHIFT;
}

/*
 * The true rate has held since the event that left the clock wrong or unknown. Nothing was
 * charged after that event unless someone read the clock, so mostly no time is lost.
 */
static void mend_clock(struct socstat_clock *clock, u64 rate, bool was_switched)
{
	u64 shown;

	raw_spin_lock(&clock->lock);
	shown = socstat_rate_times_rate(&clock->times);
	if (!clock->followed && !is_about(rate, shown)) {
		if (shown == SOCSTAT_RATE_UNKNOWN && !was_switched)
			socstat_clock_charge(clock);
		socstat_clock_correct(clock, rate);
	}
	raw_spin_unlock(&clock->lock);
}

/* A clk that the device tree names hears every rate from its notifier. */
static void set_clock_rate(struct socstat_clock *clock, u64 rate)
{
	raw_spin_lock(&clock->lock);
	if (!clock->followed)
		socstat_clock_set_locked(clock, rate);
	raw_spin_unlock(&clock->lock);
}

void socstat_entry_set_rate(struct socstat_entry *entry, u64 rate, u64 since_ns)
{
	struct socstat_clk_state *steady = &entry->steady;
	unsigned long flags;

	raw_spin_lock_irqsave(&entries_lock, flags);
	if (entry->clock) {
		mend_clock(entry->clock, rate, entry->was_switched);
	} else if (steady->rate.known) {
		/* It changed with no event, so it is not steady after all. */
		if (!is_about(rate, steady->rate.value) && get_clock(entry, false))
			set_clock_rate(entry->clock, rate);
	} else if (rate != SOCSTAT_RATE_UNKNOWN && !entry->was_dropped) {
		steady->rate = socstat_known(rate);
		steady->since_ns = socstat_known(since_ns);
	}
	raw_spin_unlock_irqrestore(&entries_lock, flags);
}

void socstat_entry_unsettle(struct socstat_entry *entry)
{
	unsigned long flags;

	raw_spin_lock_irqsave(&entries_lock, flags);
	if (get_clock(entry, false))
		set_clock_rate(entry->clock, SOCSTAT_RATE_UNKNOWN);
	raw_spin_unlock_irqrestore(&entries_lock, flags);
}

static unsigned int ticket_locked(struct socstat_entry *entry)
{
	struct socstat_clk_state state;

	read_locked(entry, &state);
	return hears_gates && !entry->was_dropped && !state.enabled.known ? last_ticket : 0;
}

unsigned int socstat_entry_ticket(struct socstat_entry *entry)
{
	unsigned long flags;
	unsigned int ticket;

	raw_spin_lock_irqsave(&entries_lock, flags);
	ticket = ticket_locked(entry);
	raw_spin_unlock_irqrestore(&entries_lock, flags);
	return ticket;
}

/* An event since the driver was asked is newer than its answer. */
static void set_clock_enabled(struct socstat_clock *clock, bool enabled)
{
	raw_spin_lock(&clock->lock);
	if (!clock->activity->known) {
		socstat_clock_charge(clock);
		socstat_activity_found(clock->activity, enabled);
	}
	raw_spin_unlock(&clock->lock);
}

void socstat_entry_set_enabled(struct socstat_entry *entry, unsigned int ticket, bool enabled,
			       u64 since_ns)
{
	unsigned long flags;

	raw_spin_lock_irqsave(&entries_lock, flags);
	if (ticket != ticket_locked(entry))
		goto unlock;
	if (entry->clock) {
		set_clock_enabled(entry->clock, enabled);
	} else {
		entry->steady.enabled = socstat_known(enabled);
		entry->steady.enabled_since_ns = socstat_known(since_ns);
	}
unlock:
	raw_spin_unlock_irqrestore(&entries_lock, flags);
}

static void forget_steady_enabled(struct socstat_entry *entry)
{
	entry->steady.enabled.known = false;
	entry->steady.enabled_since_ns.known = false;
}

void socstat_entry_doubt_enabled(struct socstat_entry *entry)
{
	struct socstat_clock *clock;
	unsigned long flags;

	raw_spin_lock_irqsave(&entries_lock, flags);
	if (entry->steady.enabled.value)
		forget_steady_enabled(entry);
	clock = entry->clock;
	if (clock) {
		raw_spin_lock(&clock->lock);
		if (clock->activity && clock->activity->users && !clock->activity->was_enabled) {
			socstat_clock_charge(clock);
			clock->activity->known = false;
		}
		raw_spin_unlock(&clock->lock);
	}
	raw_spin_unlock_irqrestore(&entries_lock, flags);
}

void socstat_inventory_hear_gates(bool hear)
{
	struct socstat_entry *entry;

	raw_spin_lock_irq(&entries_lock);
	hears_gates = hear;
	hears_gates_since_ns = socstat_session_awake_ns();
	last_ticket++;
	raw_spin_unlock_irq(&entries_lock);
	if (hear)
		return;
	socstat_for_each_entry(entry) {
		raw_spin_lock_irq(&entries_lock);
		forget_steady_enabled(entry);
		raw_spin_unlock_irq(&entries_lock);
	}
}

struct socstat_number socstat_inventory_heard_since_ns(void)
{
	struct socstat_number since;

	raw_spin_lock_irq(&entries_lock);
	since = socstat_known_if(hears_gates, hears_gates_since_ns);
	raw_spin_unlock_irq(&entries_lock);
	return since;
}

void socstat_entry_forget(struct socstat_entry *entry)
{
	struct socstat_clock *clock;
	unsigned long flags;

	raw_spin_lock_irqsave(&entries_lock, flags);
	memset(&entry->steady, 0, sizeof(entry->steady));
	clock = entry->clock;
	if (clock) {
		raw_spin_lock(&clock->lock);
		/* The notifier of a clk that is gone will say no more. */
		if (clock->followed == entry->core)
			clock->followed = NULL;
		socstat_clock_charge(clock);
		if (!clock->followed)
			socstat_clock_correct(clock, SOCSTAT_RATE_UNKNOWN);
		if (clock->activity)
			clock->activity->known = false;
		raw_spin_unlock(&clock->lock);
	}
	raw_spin_unlock_irqrestore(&entries_lock, flags);
}
