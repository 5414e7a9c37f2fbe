/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The reader's table of clocks, which a trace or the BPF back end feeds. It
 * keeps the module's ledger for each, under the module's rules for names,
 * filters and room. Times are in nanoseconds, on any one clock.
 */
#ifndef SOCSTAT_RESIDENCY_TALLY_H
#define SOCSTAT_RESIDENCY_TALLY_H

#include "backend/counting.h"
#include "model/clock.h"
#include "socstat/ledger.h"

#define TALLY_CHAINS 1024
#define HZ_IN_KHZ UINT64_C(1000)

enum tally_source {
	TALLY_CLK,
	TALLY_CPUFREQ,
	TALLY_DEVFREQ,
	TALLY_VENDOR,
	TALLY_SOURCES,
};

extern const char *const tally_source_names[TALLY_SOURCES];

/* Keeps its address and its @slot for as long as the tally lasts. */
struct tally_clock {
	char name[SOCSTAT_NAME_MAX + 1]; /* not escaped */
	enum tally_source source;
	size_t slot;
	struct tally_clock *next; /* in its chain */
	char cpus[SOCSTAT_NAME_MAX + 1]; /* a policy's, as in 0-3 */
	bool hidden; /* another clock stands for it */
	uint64_t top_rate;
	uint64_t set_ns; /* when it was last given a rate */
	struct socstat_ledger ledger;
};

struct tally {
	const struct clock_filter *filter;
	uint64_t vendor_hz; /* in one unit of a vendor's value; 0: not known */
	size_t limit;
	struct tally_clock *clocks; /* by slot */
	size_t count;
	size_t count_of[TALLY_SOURCES];
	struct tally_clock *chains[TALLY_CHAINS];
	uint64_t dropped[TALLY_SOURCES];
	bool paused;
	uint64_t paused_at;
	uint64_t paused_ns;
};

/* Ends the program if @counting, which must outlast @tally, has a mistake. */
void tally_init(struct tally *tally, const struct counting *counting,
		size_t default_limit);
void tally_free(struct tally *tally);

struct tally_clock *tally_find(const struct tally *tally,
			       enum tally_source source, const char *name);

/*
 * Finds a clock, or starts one at an unknown rate. NULL for a name that is
 * filtered out, and for one that finds no room, which counts as dropped.
 */
struct tally_clock *tally_get(struct tally *tally, enum tally_source source,
			      const char *name, uint64_t now);

/* @clock may be NULL, and @rate SOCSTAT_RATE_UNKNOWN. */
void tally_set(struct tally_clock *clock, uint64_t now, uint64_t rate);

/* Returns the clock, or NULL. */
struct tally_clock *tally_set_vendor(struct tally *tally, const char *name,
				     uint64_t now, uint32_t value);

/* Shows @rate before its first use, and lets it count as the top rate. */
void tally_list(struct tally_clock *clock, uint64_t rate);

/* Adds @cpu, which is higher than any before it, to a policy's list. */
void tally_add_cpu(struct tally_clock *clock, unsigned int cpu);

/* From @now no rate of @source is known. */
void tally_lose(struct tally *tally, enum tally_source source, uint64_t now);

/* While the system sleeps, no clock is charged. */
void tally_set_asleep(struct tally *tally, uint64_t now, bool asleep);

/* Charges every clock up to @now, and adds clocks and drops to @model. */
void tally_fill(struct tally *tally, uint64_t now, struct model *model);

#endif
