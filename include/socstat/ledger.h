/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The residency arithmetic: how long one clock was at each rate. The module
 * and the reader share this one copy. It knows no lock and no time source, so
 * callers serialise, and pass the time in nanoseconds.
 */
#ifndef SOCSTAT_RESIDENCY_LEDGER_H
#define SOCSTAT_RESIDENCY_LEDGER_H

#include "socstat/types.h"

#define SOCSTAT_NAME_MAX 79
#define SOCSTAT_RATES 64
#define SOCSTAT_RATE_UNKNOWN U64_MAX

/* Twice as many as there are rates, so a search ends soon, and always ends. */
#define SOCSTAT_INDEX_BITS 7
#define SOCSTAT_INDEX_SIZE (2U * SOCSTAT_RATES)

/* Time is charged to a bucket: one of these, or the bucket of a rate. */
enum {
	SOCSTAT_BUCKET_UNKNOWN,
	SOCSTAT_BUCKET_OTHER,
	SOCSTAT_BUCKET_FIRST_RATE,
	SOCSTAT_BUCKETS = SOCSTAT_BUCKET_FIRST_RATE + SOCSTAT_RATES,
};

struct socstat_bucket {
	u64 rate;
	u64 ns;
};

struct socstat_ledger {
	u64 since; /* all time before this is charged; U64_MAX while paused */
	u64 rate; /* the last that was known, even if it no longer is */
	u64 transitions;
	u32 open; /* the bucket that time now goes to */
	u32 end; /* the first bucket not in use */
	u8 index[SOCSTAT_INDEX_SIZE]; /* hash of a rate to its bucket; 0: free */
	struct socstat_bucket buckets[SOCSTAT_BUCKETS];
};

/* Start a zeroed ledger at @now, with the rate unknown. */
static inline void socstat_ledger_start(struct socstat_ledger *ledger, u64 now)
{
	ledger->since = now;
	ledger->rate = SOCSTAT_RATE_UNKNOWN;
	ledger->open = SOCSTAT_BUCKET_UNKNOWN;
	ledger->end = SOCSTAT_BUCKET_FIRST_RATE;
}

/*
 * Charge the open interval. Readers call this too: what they showed is then
 * really charged, and no total falls if the next caller's clock lags theirs.
 * Returns its length.
 */
static inline u64 socstat_ledger_charge(struct socstat_ledger *ledger, u64 now)
{
	u64 ns = now - ledger->since;

	if (now <= ledger->since)
		return 0;
	ledger->buckets[ledger->open].ns += ns;
	ledger->since = now;
	return ns;
}

/* The bucket of @rate, which is listed from now on if there is room. */
static inline u32 socstat_ledger_list(struct socstat_ledger *ledger, u64 rate)
{
	/* Fibonacci hashing spreads the evenly spaced rates of real tables. */
	u32 at = rate * 0x9e3779b97f4a7c15ULL >> (64 - SOCSTAT_INDEX_BITS);

	for (; ledger->index[at]; at = (at + 1) % SOCSTAT_INDEX_SIZE)
		if (ledger->buckets[ledger->index[at]].rate == rate)
			return ledger->index[at];

	if (ledger->end == SOCSTAT_BUCKETS)
		return SOCSTAT_BUCKET_OTHER;
	ledger->buckets[ledger->end].rate = rate;
	ledger->index[at] = (u8)ledger->end;
	return ledger->end++;
}

/* From the last charge the clock runs at @rate. Its first rate is no transition. */
static inline void socstat_ledger_switch(struct socstat_ledger *ledger, u64 rate)
{
	if (rate != ledger->rate && ledger->rate != SOCSTAT_RATE_UNKNOWN)
		ledger->transitions++;
	ledger->rate = rate;
	ledger->open = socstat_ledger_list(ledger, rate);
}

/* From @now the clock runs at @rate. */
static inline void socstat_ledger_set(struct socstat_ledger *ledger, u64 now,
				      u64 rate)
{
	socstat_ledger_charge(ledger, now);
	socstat_ledger_switch(ledger, rate);
}

/* From @now the rate is not known. */
static inline void socstat_ledger_lose(struct socstat_ledger *ledger, u64 now)
{
	socstat_ledger_charge(ledger, now);
	ledger->open = SOCSTAT_BUCKET_UNKNOWN;
}

/* Charge nothing until socstat_ledger_resume(). The rate may still change. */
static inline void socstat_ledger_pause(struct socstat_ledger *ledger, u64 now)
{
	socstat_ledger_charge(ledger, now);
	ledger->since = U64_MAX;
}

static inline void socstat_ledger_resume(struct socstat_ledger *ledger, u64 now)
{
	if (ledger->since == U64_MAX)
		ledger->since = now;
}

static inline u64 socstat_ledger_rate(const struct socstat_ledger *ledger)
{
	return ledger->open == SOCSTAT_BUCKET_UNKNOWN ? SOCSTAT_RATE_UNKNOWN :
							ledger->rate;
}

static inline u64 socstat_ledger_total(const struct socstat_ledger *ledger)
{
	u64 total = 0;
	u32 i;

	for (i = 0; i < ledger->end; i++)
		total += ledger->buckets[i].ns;
	return total;
}

#endif
