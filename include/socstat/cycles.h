/* SPDX-License-Identifier: GPL-2.0-only */
/* An exact sum of rate times time. The module and the reader share this code. */
#ifndef SOCSTAT_CYCLES_H
#define SOCSTAT_CYCLES_H

#include "socstat/types.h"

/* In Hz times nanoseconds. At 3 GHz that outgrows 64 bits in six seconds. */
struct socstat_cycles {
	u64 high, low;
};

/* It multiplies by halves, because 32-bit kernels have no 128-bit type. */
static inline void socstat_cycles_add(struct socstat_cycles *sum, u64 rate, u64 ns)
{
	u64 low = (u64)(u32)rate * (u32)ns;
	u64 cross = (rate >> 32) * (u32)ns + (low >> 32);
	u64 other = (u32)rate * (ns >> 32) + (u32)cross;

	low = rate * ns;
	sum->low += low;
	sum->high += (rate >> 32) * (ns >> 32) + (cross >> 32) + (other >> 32) + (sum->low < low);
}

static inline void socstat_cycles_merge(struct socstat_cycles *sum,
					const struct socstat_cycles *more)
{
	sum->low += more->low;
	sum->high += more->high + (sum->low < more->low);
}

/* Split @sum into whole cycles and billionths of one. False if @whole can't hold it. */
static inline bool socstat_cycles_split(const struct socstat_cycles *sum, u64 *whole,
					u32 *billionths)
{
	const u32 billion = 1000000000;
	u64 upper;

	if (sum->high >= billion)
		return false;
	upper = div_u64_rem(sum->high << 32 | sum->low >> 32, billion, billionths);
	*whole = upper << 32 |
		 div_u64_rem((u64)*billionths << 32 | (u32)sum->low, billion, billionths);
	return true;
}

#endif
