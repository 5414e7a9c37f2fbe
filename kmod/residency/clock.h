/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The table of clocks. A clock keeps its slot until the module unloads, so a
 * pointer to one needs no reference. Unless it says otherwise, a function here
 * can be called in any context but NMI.
 */
#ifndef SOCSTAT_RESIDENCY_CLOCK_H
#define SOCSTAT_RESIDENCY_CLOCK_H

#include <linux/spinlock.h>
#include <linux/timekeeping.h>

#include "ledger.h"

enum socstat_source {
	SOCSTAT_CLK,
	SOCSTAT_CPUFREQ,
	SOCSTAT_DEVFREQ,
	SOCSTAT_VENDOR,
	SOCSTAT_SOURCES,
};

extern const char *const socstat_source_names[SOCSTAT_SOURCES];

/**
 * struct socstat_clock - one clock of one source
 * @name: as the source gave it, not escaped
 * @lock: guards what follows it. Raw, since cpufreq reports from inside the
 *	scheduler; nothing nests inside it.
 * @source: with @name, the clock's identity
 * @in_hz: false for a vendor's value of no known unit
 * @followers: device-tree entries that report this clock's rate
 * @slot: its place in the table
 * @next: in its chain of the name index
 * @label: a policy's CPUs, or the device tree's name for a clk; set once
 * @top_rate: a policy's or a device's highest rate, or 0
 * @ledger: its totals
 */
struct socstat_clock {
	char name[SOCSTAT_NAME_MAX + 1];
	raw_spinlock_t lock;
	u8 source;
	bool in_hz;
	u16 followers;
	unsigned int slot;
	struct socstat_clock *next;
	const char *label;
	u64 top_rate;
	struct socstat_ledger ledger;
};

/* @changed is called, in any context, when a clock or its label appears. */
int socstat_clocks_init(void (*changed)(void));
void socstat_clocks_exit(void);

unsigned int socstat_clocks_limit(void);
unsigned int socstat_clocks_count_of(enum socstat_source source);
struct socstat_clock *socstat_clock_at(unsigned int slot);

/* The count is read again at each step, so a clock may join meanwhile. */
#define socstat_for_each_clock(clock) \
	for ((clock) = socstat_clock_at(0); (clock); (clock) = socstat_clock_at((clock)->slot + 1))

/* The vendor source calls this before its first clock, if it knows the unit. */
void socstat_clocks_vendor_in_hz(void);

struct socstat_clock *socstat_clock_find(enum socstat_source source, const char *name);

/*
 * Find a clock, or start one at @rate, which may be SOCSTAT_RATE_UNKNOWN.
 * Returns NULL for a name that is filtered out, and for one that finds no
 * room, which is counted as a dropped event.
 */
struct socstat_clock *socstat_clock_get(enum socstat_source source, const char *name,
					u64 rate);

/* May sleep. A label that can't be allocated is left out. */
void socstat_clock_set_label(struct socstat_clock *clock, const char *label);

void socstat_clocks_drop(enum socstat_source source);
u64 socstat_clocks_dropped(enum socstat_source source);

/* Between these two calls no clock is charged. */
void socstat_clocks_pause(void);
void socstat_clocks_resume(void);

/*
 * The time to hand to a ledger. Read it with the clock's lock held: read
 * before, it could be older than a time that a reader has already shown.
 * Unlike ktime_get(), this is safe while timekeeping is suspended.
 */
static inline u64 socstat_now(void)
{
	return ktime_get_mono_fast_ns();
}

static __always_inline void socstat_clock_set(struct socstat_clock *clock, u64 rate)
{
	unsigned long flags;

	raw_spin_lock_irqsave(&clock->lock, flags);
	socstat_ledger_set(&clock->ledger, socstat_now(), rate);
	raw_spin_unlock_irqrestore(&clock->lock, flags);
}

void socstat_clock_lose(struct socstat_clock *clock);

/* Show @rate from zero, before its first use, and let it count as the top rate. */
void socstat_clock_list(struct socstat_clock *clock, u64 rate);

/**
 * struct socstat_reading - a clock at one moment
 * @top_rate: as in the clock
 * @ledger: a copy, for reading alone: its rates are sorted
 */
struct socstat_reading {
	u64 top_rate;
	struct socstat_ledger ledger;
};

void socstat_clock_read(struct socstat_clock *clock, struct socstat_reading *reading);

/* NULL if it has none. */
static inline const char *socstat_clock_label(struct socstat_clock *clock)
{
	/* Pairs with the cmpxchg() in socstat_clock_set_label(). */
	return smp_load_acquire(&clock->label);
}

#endif
