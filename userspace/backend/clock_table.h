/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The reader's table of clocks, which a trace or the BPF back end feeds. It
 * keeps the module's socstat_rate_times for each, under the module's rules for names,
 * filters and room. Times are in nanoseconds, on any one clock.
 */
#ifndef SOCSTAT_BACKEND_CLOCK_TABLE_H
#define SOCSTAT_BACKEND_CLOCK_TABLE_H

#include "backend/backend.h"
#include "socstat/clock_class.h"
#include "socstat/offline_time.h"

#define CLOCK_TABLE_CHAINS 1024
#define HZ_IN_KHZ UINT64_C(1000)

/* Keeps its address and its @slot for as long as the clock table lasts. */
struct clock_entry {
	char name[SOCSTAT_NAME_MAX + 1]; /* not escaped */
	enum socstat_clock_class clock_class;
	size_t slot;
	struct clock_entry *next; /* in its chain */
	struct text cpus; /* a policy's, as in 0-3 */
	bool hidden; /* another clock stands for it */
	uint64_t top_rate;
	uint64_t set_ns; /* when it was last given a rate */
	bool follows_hotplug; /* so @offline is known */
	struct socstat_offline_time offline;
	struct socstat_rate_times times;
	struct socstat_rate_table rates; /* of @times */
};

struct clock_table {
	const struct clock_filter *filter;
	struct used_globs used_globs;
	uint64_t vendor_hz; /* in one unit of a vendor's value; 0: not known */
	size_t limit;
	struct clock_entry *clocks; /* by slot */
	size_t count;
	size_t count_of[SOCSTAT_CLOCK_CLASSES];
	struct clock_entry *chains[CLOCK_TABLE_CHAINS];
	uint64_t dropped[SOCSTAT_CLOCK_CLASSES];
	bool paused;
	uint64_t paused_at;
	uint64_t paused_ns;
};

/* Ends the program if @counting, which must outlast @table, has a mistake. */
void clock_table_init(struct clock_table *table, const struct counting *counting,
		      size_t default_limit);
void clock_table_free(struct clock_table *table);

struct clock_entry *clock_table_find(const struct clock_table *table,
				     enum socstat_clock_class clock_class, const char *name);

/*
 * Finds a clock, or starts one at an unknown rate. NULL for a name that is
 * filtered out, and for one that finds no room, which counts as dropped.
 */
struct clock_entry *clock_table_get(struct clock_table *table, enum socstat_clock_class clock_class,
				    const char *name, uint64_t now);

/* @clock may be NULL, and @rate SOCSTAT_RATE_UNKNOWN. */
void clock_entry_set_rate(struct clock_entry *clock, uint64_t now, uint64_t rate);

/* Returns the clock, or NULL. */
struct clock_entry *clock_table_set_vendor(struct clock_table *table, const char *name,
					   uint64_t now, uint32_t value);

/* Shows @rate before its first use, and lets it count as the top rate. */
void clock_entry_add_rate(struct clock_entry *clock, uint64_t rate);

/* Adds @cpu, which is higher than any before it, to a policy's list. */
void clock_entry_add_cpu(struct clock_entry *clock, unsigned int cpu);

/* From @now all of a policy's CPUs are offline, or not. */
void clock_entry_set_offline(struct clock_entry *clock, uint64_t now, bool offline);

/* Names each glob of the filter that no clock has matched. */
void clock_table_note_unused_globs(const struct clock_table *table);

/* From @now no rate of @clock_class is known. */
void clock_table_set_unknown(struct clock_table *table, enum socstat_clock_class clock_class,
			     uint64_t now);

/* While the system sleeps, no clock is charged. */
void clock_table_set_asleep(struct clock_table *table, uint64_t now, bool asleep);

/* Charges every clock up to @now, and adds clocks and drops to @model. */
void clock_table_fill(struct clock_table *table, uint64_t now, struct model *model);

#endif
