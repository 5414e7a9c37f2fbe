/* SPDX-License-Identifier: GPL-2.0-only */
/* Which of a GPU's cores panfrost uses. Shared with the reader. */
#ifndef SOCSTAT_PANFROST_CORES_H
#define SOCSTAT_PANFROST_CORES_H

#include <linux/version.h>

#include "socstat/feed_uapi.h"
#include "socstat/types.h"

/*
 * A T620 with more than four cores has two core groups, each with its own L2.
 * From Linux 5.18 panfrost powers only the first. Drop the other from @identity,
 * or a count divided by the number of cores or slices would read low. The first
 * group's blocks come first in a dump, so they stay where they are.
 *
 * @kernel_version is that of the running kernel, as from KERNEL_VERSION().
 */
static inline void socstat_panfrost_drop_unused_cores(struct socstat_mali_identity *identity,
						      unsigned int kernel_version)
{
	/* A group's cores begin at the bit of its L2. */
	u64 later_groups = identity->l2_present & ~1ULL;

	if (!later_groups || kernel_version < KERNEL_VERSION(5, 18, 0))
		return;
	identity->core_mask &= (later_groups & -later_groups) - 1;
	identity->l2_present = 1;
}

#endif
