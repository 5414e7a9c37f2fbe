/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The classes of clocks. A clock is identified by its class and its name. In
 * sysfs, the snapshot and the metrics, the class is called the clock's "source".
 */
#ifndef SOCSTAT_CLOCK_CLASS_H
#define SOCSTAT_CLOCK_CLASS_H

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

#endif
