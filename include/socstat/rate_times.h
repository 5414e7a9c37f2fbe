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
#define SOCSTAT_RATE_UNKNOWN U64_MAX

/* The index is at most half full, so a search soon reaches a free entry. */
#define SOCSTAT_INDEX_BITS 7
#define SOCSTAT_INDEX_SIZE (2U * SOCSTAT_RATES)

/* Time is charged to a bucket: one of these, or the bucket of a rate. */
enum {
	SOCSTAT_BUCKET_UNKNOWN,
	SOCSTAT_BUCKET_OTHER,
	SOCSTAT_BUCKET_FIRST_RATE,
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

struct socstat_rate_times {
	u64 since; /* all time before this is charged; U64_MAX while paused */
	u64 rate; /* the last that was known, even if it no longer is */
	u64 transitions;
	u32 open; /* the bucket that time now goes to */
	u32 end; /* the first bucket not in use */
	struct socstat_bins bins;
	struct socstat_cycles cycles[SOCSTAT_SUMS];
	u8 index[SOCSTAT_INDEX_SIZE]; /* hash of a rate to its bucket; 0: free */
	struct socstat_bucket buckets[SOCSTAT_BUCKETS];
};

/* Start a zeroed @times at @now, with the rate unknown. */
static inline void socstat_rate_times_start(struct socstat_rate_times *times, u64 now)
{
	times->since = now;
	times->rate = SOCSTAT_RATE_UNKNOWN;
	times->open = SOCSTAT_BUCKET_UNKNOWN;
	times->end = SOCSTAT_BUCKET_FIRST_RATE;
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

/*
 * Add the time since the last charge to the open bucket, and return that time.
 * Readers call this too, instead of adding the time to a copy. So no total falls
 * if the next caller's @now is a little earlier than theirs.
 */
static inline u64 socstat_rate_times_charge(struct socstat_rate_times *times, u64 now)
{
	enum socstat_sum sum = socstat_rate_times_open_sum(times);
	u64 ns = now - times->since;

	if (now <= times->since)
		return 0;
	times->buckets[times->open].ns += ns;
	times->since = now;
	if (sum != SOCSTAT_SUMS)
		socstat_cycles_add(&times->cycles[sum], times->rate, ns);
	return ns;
}

/* The bucket of exactly @rate, which is listed from now on if there is room. */
static inline u32 socstat_rate_times_list(struct socstat_rate_times *times, u64 rate)
{
	/* Fibonacci hashing spreads the evenly spaced rates of real tables. */
	u32 at = rate * 0x9e3779b97f4a7c15ULL >> (64 - SOCSTAT_INDEX_BITS);

	for (; times->index[at]; at = (at + 1) % SOCSTAT_INDEX_SIZE)
		if (times->buckets[times->index[at]].rate == rate)
			return times->index[at];

	if (times->end == SOCSTAT_BUCKETS)
		return SOCSTAT_BUCKET_OTHER;
	times->buckets[times->end].rate = rate;
	times->index[at] = (u8)times->end;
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

/* Give bins to a clock that has had no rate yet, and list those within its range. */
static inline void socstat_rate_times_use_bins(struct socstat_rate_times *times,
					       const struct socstat_bins *bins)
{
	u32 bin;

	times->bins = *bins;
	for (bin = 0; bins->span && bin <= SOCSTAT_TOP_BIN; bin++)
		socstat_rate_times_list(times, socstat_bin_centre(bins, bin));
}

/* From the last charge the clock runs at @rate. Its first rate is no transition. */
static inline void socstat_rate_times_switch(struct socstat_rate_times *times, u64 rate)
{
	if (rate != times->rate && times->rate != SOCSTAT_RATE_UNKNOWN)
		times->transitions++;
	times->rate = rate;
	times->open = socstat_rate_times_add_rate(times, rate);
}

/* From @now the clock runs at @rate. */
static inline void socstat_rate_times_set(struct socstat_rate_times *times, u64 now, u64 rate)
{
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
