/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * A cpufreq policy with no table of rates, as under CPPC, can run at any rate in
 * its range. Its time goes to evenly spaced bins, each named after the rate at
 * its centre. The module and the reader share this code.
 */
#ifndef SOCSTAT_RATE_BINS_H
#define SOCSTAT_RATE_BINS_H

#include "socstat/types.h"

/*
 * Bin 0 is at the lowest rate, and bin SOCSTAT_TOP_BIN at the highest. The bins
 * above that are for boost, which raises the highest rate when it is turned on.
 */
#define SOCSTAT_BINS 32
#define SOCSTAT_TOP_BIN 24

struct socstat_bins {
	u64 bottom; /* the lowest rate */
	u64 span; /* the highest rate, less the lowest; 0 for a clock without bins */
};

static inline struct socstat_bins socstat_bins_between(u64 bottom, u64 top)
{
	return (struct socstat_bins){ bottom, top > bottom ? top - bottom : 0 };
}

static inline u64 socstat_bin_width(const struct socstat_bins *bins)
{
	return div_u64(bins->span, SOCSTAT_TOP_BIN);
}

/* Both ends of the range are exact. The steps between are in whole MHz, to be readable. */
static inline u64 socstat_bin_centre(const struct socstat_bins *bins, u32 bin)
{
	const u32 mhz = 1000000;

	if (bin == SOCSTAT_TOP_BIN)
		return bins->bottom + bins->span;
	return bins->bottom + div_u64(bin * bins->span, SOCSTAT_TOP_BIN * mhz) * mhz;
}

/* The bin of @rate, or SOCSTAT_BINS if it is outside all of them. */
static inline u32 socstat_bin_of(const struct socstat_bins *bins, u64 rate)
{
	u64 width = socstat_bin_width(bins);
	u64 offset = rate + width / 2 - bins->bottom; /* wraps for a rate below bin 0 */

	return offset < SOCSTAT_BINS * width ? (u32)div64_u64(offset, width) : SOCSTAT_BINS;
}

#endif
