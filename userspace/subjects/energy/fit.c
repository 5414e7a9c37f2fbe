// SPDX-License-Identifier: GPL-2.0-only
#include "subjects/energy/energy.h"

/* The busy CPUs must vary by this standard deviation, or noise would set the slope. */
#define SPREAD_MIN 0.1

void fit_add(struct fit_sums *sums, const struct measured_run *run, double weight)
{
	sums->count += weight;
	sums->x += weight * run->busy_cpus;
	sums->y += weight * run->watts;
	sums->xx += weight * run->busy_cpus * run->busy_cpus;
	sums->xy += weight * run->busy_cpus * run->watts;
}

struct fit fit_solve(const struct fit_sums *sums)
{
	const double x = sums->x / sums->count, y = sums->y / sums->count;
	const double variance = sums->xx / sums->count - x * x;
	const bool tells_apart = variance >= SPREAD_MIN * SPREAD_MIN;
	const double slope = tells_apart ? (sums->xy / sums->count - x * y) / variance : 0;

	/* Where a term would be negative, the best fit has it at 0. */
	if (tells_apart ? slope < 0 : x < SPREAD_MIN)
		return (struct fit){ y, 0, tells_apart };
	if (!tells_apart || y < slope * x)
		return (struct fit){ 0, sums->xy / sums->xx, tells_apart };
	return (struct fit){ y - slope * x, slope, true };
}
