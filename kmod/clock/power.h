/* SPDX-License-Identifier: GPL-2.0-only */
/* Each clock's copy of its table in the kernel's energy model. */
#ifndef SOCSTAT_CLOCK_POWER_H
#define SOCSTAT_CLOCK_POWER_H

#include <linux/types.h>

/* It never changes, and lives as long as its clock. The lowest rate is first. */
struct socstat_power_table {
	unsigned int count;
	struct socstat_power_state {
		u64 rate;
		u64 microwatts;
	} states[];
};

#endif
