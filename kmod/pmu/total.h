/* SPDX-License-Identifier: GPL-2.0-only */
/* One event's total on one CPU, over every perf counter that has served it. */
#ifndef SOCSTAT_PMU_TOTAL_H
#define SOCSTAT_PMU_TOTAL_H

#include <linux/kernel.h>
#include <linux/math64.h>

struct socstat_pmu_reading {
	u64 count;
	u64 enabled_ns;
	u64 running_ns;
};

struct socstat_pmu_total {
	struct socstat_pmu_reading sum;
	u64 estimate;
	u64 unscaled_ns; /* time enabled that the estimate has yet to cover */
};

/*
 * @a * @b / @c, or U64_MAX if that is too big. mul_u64_u64_div_u64() won't do:
 * it traps on overflow on x86, and drops low bits elsewhere before 6.12.
 */
static inline u64 socstat_pmu_scale(u64 a, u64 b, u64 c)
{
	u64 low = mul_u32_u32(a, b);
	u64 cross = mul_u32_u32(a >> 32, b) + (low >> 32);
	u64 other = mul_u32_u32(a, b >> 32) + (u32)cross;
	u64 high = mul_u32_u32(a >> 32, b >> 32) + (cross >> 32) + (other >> 32);
	int bit;

	if (high >= c)
		return U64_MAX;

	/* Long division: the quotient enters low as the dividend leaves it. */
	low = a * b;
	for (bit = 0; bit < 64; bit++) {
		bool carry = high >> 63;

		high = high << 1 | low >> 63;
		low <<= 1;
		if (carry || high >= c) {
			high -= c;
			low |= 1;
		}
	}
	return low;
}

/*
 * Add what a counter did between two readings. Each interval is scaled by
 * itself, since the whole count times enabled / running can fall. One in which
 * the event never ran says nothing of its rate, and is scaled with the next.
 */
static inline void socstat_pmu_total_add(struct socstat_pmu_total *total,
					 const struct socstat_pmu_reading *from,
					 const struct socstat_pmu_reading *to)
{
	u64 count = to->count - from->count;
	u64 enabled_ns = to->enabled_ns - from->enabled_ns;
	u64 running_ns = to->running_ns - from->running_ns;

	total->sum.count += count;
	total->sum.enabled_ns += enabled_ns;
	total->sum.running_ns += running_ns;

	total->unscaled_ns += enabled_ns;
	if (running_ns) {
		if (total->unscaled_ns > running_ns)
			count = socstat_pmu_scale(count, total->unscaled_ns, running_ns);
		total->unscaled_ns = 0;
	}
	total->estimate += min(count, U64_MAX - total->estimate);
}

#endif
