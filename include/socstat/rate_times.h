/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The residency arithmetic: how long one clock was at each rate. The module
 * and the reader share this code. It takes no lock and reads no time, so the
 * caller serializes the calls, and passes the time in nanoseconds.
 */
#ifndef SOCSTAT_RATE_TIMES_H
#define SOCSTAT_RATE_TIMES_H

#include "socstat/cycles.h"
#include "socstat/rate_bins.h"

#define SOCSTAT_NAME_MAX 79
#define SOCSTAT_RATES 64
/* Most clocks never have more rates than this, and need no struct socstat_rate_table. */
#define SOCSTAT_FEW_RATES 4
#define SOCSTAT_RATE_UNKNOWN U64_MAX

/* An index is at most half full, so a search soon reaches a free entry. */
#define SOCSTAT_INDEX_BITS 7
#define SOCSTAT_FEW_INDEX_BITS 3

/* Time is charged to a bucket: one of these, or the bucket of a rate. */
enum {
	SOCSTAT_BUCKET_UNKNOWN,
	SOCSTAT_BUCKET_OTHER,
	SOCSTAT_BUCKET_FIRST_RATE,
	SOCSTAT_FEW_BUCKETS = SOCSTAT_BUCKET_FIRST_RATE + SOCSTAT_FEW_RATES,
	SOCSTAT_BUCKETS = SOCSTAT_BUCKET_FIRST_RATE + SOCSTAT_RATES,
};

/* These buckets hold time at more than one rate, so their cycles are summed as well. */
enum socstat_sum {
	SOCSTAT_SUM_OTHER,
	SOCSTAT_SUM_BINS, /* all of a clock's bins together */
	SOCSTAT_SUMS,
};

struct socstat_bucket {
	u64 rate;
	u64 ns;
};

struct socstat_rate_table {
	u8 index[1 << SOCSTAT_INDEX_BITS]; /* first, for socstat_rate_times_table() */
	struct socstat_bucket buckets[SOCSTAT_BUCKETS];
};

/* It points into itself, so it can't be moved. */
struct socstat_rate_times {
	u64 since; /* all time before this is charged; U64_MAX while paused */
	u64 rate; /* the last that was known, even if it no longer is */
	u64 transitions;
	u32 open; /* the bucket that time now goes to */
	u8 end; /* the first bucket not in use */
	u8 room; /* the length of @buckets */
	u8 index_shift; /* cuts a hash down to a place in @index */
	u8 *index; /* hash of a rate to its bucket; 0: free */
	struct socstat_bucket *buckets; /* both are in a table, or else are the few below */
	struct socstat_bins bins;
	struct socstat_cycles cycles[SOCSTAT_SUMS];
	u8 few_index[1 << SOCSTAT_FEW_INDEX_BITS];
	struct socstat_bucket few_buckets[SOCSTAT_FEW_BUCKETS];
};

/* Start a zeroed @times at @now, with the rate unknown. */
static inline void socstat_rate_times_start(struct socstat_rate_times *times, u64 now)
{
	times->since = now;
	times->rate = SOCSTAT_RATE_UNKNOWN;
	times->open = SOCSTAT_BUCKET_UNKNOWN;
	times->end = SOCSTAT_BUCKET_FIRST_RATE;
	times->room = SOCSTAT_FEW_BUCKETS;
	times->index_shift = 32 - SOCSTAT_FEW_INDEX_BITS;
	times->index = times->few_index;
	times->buckets = times->few_buckets;
}

/* Fibonacci hashing spreads the evenly spaced rates of real tables. */
static inline u32 socstat_rate_times_hash(const struct socstat_rate_times *times, u64 rate)
{
	return (u32)rate * 0x9e3779b9U >> times->index_shift;
}

/* Where @rate is in the index, or else the free entry for it. */
static __always_inline u8 *socstat_rate_times_entry(const struct socstat_rate_times *times,
						    u64 rate)
{
	u32 at = socstat_rate_times_hash(times, rate);

	while (times->index[at] && times->buckets[times->index[at]].rate != rate)
		at = (at + 1) & (~0U >> times->index_shift);
	return &times->index[at];
}

/* The table that it has, or NULL. */
static inline struct socstat_rate_table *socstat_rate_times_table(struct socstat_rate_times *times)
{
	return times->index == times->few_index ? NULL : (struct socstat_rate_table *)times->index;
}

/* Move to a zeroed @table, which has room for more rates. Each bucket keeps its number. */
static inline void socstat_rate_times_use_table(struct socstat_rate_times *times,
						struct socstat_rate_table *table)
{
	u32 bucket;

	memcpy(table->buckets, times->few_buckets, sizeof(times->few_buckets));
	times->buckets = table->buckets;
	times->index = table->index;
	times->index_shift = 32 - SOCSTAT_INDEX_BITS;
	times->room = SOCSTAT_BUCKETS;
	for (bucket = SOCSTAT_BUCKET_FIRST_RATE; bucket < times->end; bucket++)
		*socstat_rate_times_entry(times, table->buckets[bucket].rate) = (u8)bucket;
}

/* The sum that the open bucket's cycles belong in, or SOCSTAT_SUMS for none. */
static inline enum socstat_sum socstat_rate_times_open_sum(const struct socstat_rate_times *times)
{
	if (times->open == SOCSTAT_BUCKET_OTHER)
		return SOCSTAT_SUM_OTHER;
	if (times->bins.span && times->open != SOCSTAT_BUCKET_UNKNOWN)
		return SOCSTAT_SUM_BINS;
	return SOCSTAT_SUMS;
}

/* The same as socstat_rate_times_charge(), if the open bucket has no sum. */
static __always_inline u64 socstat_rate_times_charge_bucket(struct socstat_rate_times *times,
							    u64 now)
{
	u64 ns = now - times->since;

	if (now <= times->since)
		return 0;
	times->buckets[times->open].ns += ns;
	times->since = now;
	return ns;
}

/*
 * Add the time since the last charge to the open bucket, and return that time.
 * Readers call this too, instead of adding the time to a copy. So no total falls
 * if the next caller's @now is a little earlier than theirs.
 */
static inline u64 socstat_rate_times_charge(struct socstat_rate_times *times, u64 now)
{
	enum socstat_sum sum = socstat_rate_times_open_sum(times);
	u64 ns = socstat_rate_times_charge_bucket(times, now);

	if (sum != SOCSTAT_SUMS)
		socstat_cycles_add(&times->cycles[sum], times->rate, ns);
	return ns;
}

/* The bucket of exactly @rate, which is listed from now on if there is room. */
static inline u32 socstat_rate_times_list(struct socstat_rate_times *times, u64 rate)
{
	u8 *entry = socstat_rate_times_entry(times, rate);

	if (*entry)
		return *entry;
	if (times->end == times->room)
		return SOCSTAT_BUCKET_OTHER;
	times->buckets[times->end].rate = rate;
	*entry = times->end;
	return times->end++;
}

/* Likewise, but for a clock that has bins it is the bucket of @rate's bin. */
static inline u32 socstat_rate_times_add_rate(struct socstat_rate_times *times, u64 rate)
{
	if (times->bins.span) {
		u32 bin = socstat_bin_of(&times->bins, rate);

		if (bin == SOCSTAT_BINS)
			return SOCSTAT_BUCKET_OTHER;
		rate = socstat_bin_centre(&times->bins, bin);
	}
	return socstat_rate_times_list(times, rate);
}

/* List the bins that are within the clock's range. Set @times->bins before its first rate. */
static inline void socstat_rate_times_list_bins(struct socstat_rate_times *times)
{
	u32 bin;

	for (bin = 0; times->bins.span && bin <= SOCSTAT_TOP_BIN; bin++)
		socstat_rate_times_list(times, socstat_bin_centre(&times->bins, bin));
}

/* From the last charge the clock runs at @rate, in @bucket. Its first rate is no transition. */
static __always_inline void socstat_rate_times_open(struct socstat_rate_times *times, u64 rate,
						    u32 bucket)
{
	times->transitions += rate != times->rate && times->rate != SOCSTAT_RATE_UNKNOWN;
	times->rate = rate;
	times->open = bucket;
}

/* The same, for a @rate that may not be listed yet. */
static inline void socstat_rate_times_switch(struct socstat_rate_times *times, u64 rate)
{
	socstat_rate_times_open(times, rate, socstat_rate_times_add_rate(times, rate));
}

/*
 * The usual case of socstat_rate_times_set(), for a clock whose open bucket has no sum
 * and that has no bins. It does nothing, and returns false, if @rate is not listed.
 */
static __always_inline bool socstat_rate_times_try_set(struct socstat_rate_times *times, u64 now,
						       u64 rate)
{
	u32 bucket = times->index[socstat_rate_times_hash(times, rate)];

	if (unlikely(times->buckets[bucket].rate != rate))
		bucket = *socstat_rate_times_entry(times, rate);
	if (unlikely(!bucket))
		return false;
	socstat_rate_times_charge_bucket(times, now);
	socstat_rate_times_open(times, rate, bucket);
	return true;
}

/* From @now the clock runs at @rate. */
static inline void socstat_rate_times_set(struct socstat_rate_times *times, u64 now, u64 rate)
{
	if (!times->bins.span && times->open != SOCSTAT_BUCKET_OTHER &&
	    socstat_rate_times_try_set(times, now, rate))
		return;
	socstat_rate_times_charge(times, now);
	socstat_rate_times_switch(times, rate);
}

/* From @now the rate is not known. */
static inline void socstat_rate_times_set_unknown(struct socstat_rate_times *times, u64 now)
{
	socstat_rate_times_charge(times, now);
	times->open = SOCSTAT_BUCKET_UNKNOWN;
}

/* Charge nothing until socstat_rate_times_resume(). The rate may still change. */
static inline void socstat_rate_times_pause(struct socstat_rate_times *times, u64 now)
{
	socstat_rate_times_charge(times, now);
	times->since = U64_MAX;
}

static inline void socstat_rate_times_resume(struct socstat_rate_times *times, u64 now)
{
	if (times->since == U64_MAX)
		times->since = now;
}

static inline u64 socstat_rate_times_rate(const struct socstat_rate_times *times)
{
	return times->open == SOCSTAT_BUCKET_UNKNOWN ? SOCSTAT_RATE_UNKNOWN :
							times->rate;
}

static inline u64 socstat_rate_times_total(const struct socstat_rate_times *times)
{
	u64 total = 0;
	u32 i;

	for (i = 0; i < times->end; i++)
		total += times->buckets[i].ns;
	return total;
}

#endif
