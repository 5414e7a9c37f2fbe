/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The classes of clocks. A clock is identified by its class and its name. In
 * sysfs, the snapshot and the metrics, the class is called the clock's "source".
 */
#ifndef SOCSTAT_CLOCK_CLASS_H
#define SOCSTAT_CLOCK_CLASS_H

#include "socstat/types.h"

enum socstat_clock_class {
	SOCSTAT_CLK,
	SOCSTAT_CPUFREQ,
	SOCSTAT_DEVFREQ,
	SOCSTAT_VENDOR,
	SOCSTAT_CLOCK_CLASSES,
};

static inline const char *socstat_clock_class_name(enum socstat_clock_class clock_class)
{
	static const char *const names[SOCSTAT_CLOCK_CLASSES] = {
		[SOCSTAT_CLK] = "clk",
		[SOCSTAT_CPUFREQ] = "cpufreq",
		[SOCSTAT_DEVFREQ] = "devfreq",
		[SOCSTAT_VENDOR] = "vendor",
	};

	return names[clock_class];
}

/*
 * Whether a table of @slots has room for another clock of @clock_class. @taken
 * slots are in use, @taken_by_class of them for that class.
 *
 * Vendor code can make up any number of names, so it gets half of the table at
 * most. Policies and devfreq devices matter most and may appear late, so the
 * last 64th of the table is kept for them.
 */
static inline bool socstat_class_has_room(enum socstat_clock_class clock_class, u32 slots,
					  u32 taken, u32 taken_by_class)
{
	if (clock_class == SOCSTAT_VENDOR && taken_by_class >= slots / 2)
		return false;
	if (clock_class == SOCSTAT_VENDOR || clock_class == SOCSTAT_CLK)
		return taken < slots - slots / 64;
	return taken < slots;
}

#endif
