// SPDX-License-Identifier: GPL-2.0-only
/* Starts and stops the table of clocks, its sysfs folders and its sources. */
#include <linux/kernel.h>

#include "clock/filter.h"
#include "clock/inventory/inventory.h"
#include "clock/kinds.h"
#include "clock/source.h"
#include "clock/sysfs.h"
#include "core/accumulator.h"

#ifndef CONFIG_CPU_FREQ
struct socstat_source socstat_cpufreq_source = {
	.name = "cpufreq",
	.needs = "CONFIG_CPU_FREQ",
};

struct socstat_source socstat_idle_source = {
	.name = "cpu-idle",
	.needs = "CONFIG_CPU_FREQ",
};

struct socstat_source socstat_throttle_source = {
	.name = "throttling",
	.needs = "CONFIG_CPU_FREQ",
};
#endif

#ifndef CONFIG_PM_DEVFREQ
struct socstat_source socstat_devfreq_source = {
	.name = "devfreq",
	.needs = "CONFIG_PM_DEVFREQ",
};
#endif

#ifndef CONFIG_ENERGY_MODEL
struct socstat_source socstat_power_source = {
	.name = "energy-model",
	.needs = "CONFIG_ENERGY_MODEL",
};
#endif

#ifndef CONFIG_COMMON_CLK
struct socstat_source socstat_device_tree_source = {
	.name = "device-tree",
	.needs = "CONFIG_COMMON_CLK",
};

struct socstat_source socstat_clk_source = {
	.name = "clk",
	.needs = "CONFIG_COMMON_CLK",
};

struct socstat_source socstat_gate_source = {
	.name = "clk-enable",
	.needs = "CONFIG_COMMON_CLK",
};

struct socstat_source socstat_inventory_source = {
	.name = "inventory",
	.needs = "CONFIG_COMMON_CLK",
};
#endif

/* The sources that have few clocks start first, so that those clocks get a slot. */
static struct socstat_source *const sources[] = {
	&socstat_suspend_source,
	&socstat_idle_source, /* before cpufreq, which hands it the policies */
	&socstat_cpufreq_source,
	&socstat_devfreq_source,
	&socstat_device_tree_source,
	&socstat_clk_source,
	&socstat_gate_source,
	&socstat_inventory_source, /* after those two, to miss no change of what it finds */
	&socstat_vendor_source,
	&socstat_qos_source, /* stops before cpufreq and devfreq, whose lists it reads */
	&socstat_throttle_source,
	&socstat_power_source,
};

static struct socstat_source *const filter_source = &socstat_filter_source;

static int clock_init(struct kobject *root)
{
	int err;

	err = socstat_vendor_check_unit();
	if (err)
		return err;
	err = socstat_filter_init();
	if (err)
		return err;
	err = socstat_clocks_init(socstat_clock_sysfs_update);
	if (err)
		goto exit_filter;
	err = socstat_clock_sysfs_init(root);
	if (err)
		goto exit_clocks;
	err = socstat_activity_switch.on ? socstat_clocks_add_activity() : 0;
	if (err)
		goto exit_sysfs;
	return 0;

exit_sysfs:
	socstat_clock_sysfs_exit();
exit_clocks:
	socstat_clocks_exit();
exit_filter:
	socstat_filter_exit();
	return err;
}

static void clock_started(void)
{
	if (socstat_filter_is_set())
		socstat_sources_start(&filter_source, 1);
	/* A script may read as soon as modprobe returns. */
	socstat_clock_sysfs_flush();
}

static void clock_exit(void)
{
	socstat_clock_sysfs_exit();
	socstat_inventory_exit();
	socstat_clocks_exit();
	socstat_filter_exit();
}

const struct socstat_accumulator socstat_clock_accumulator = {
	SOCSTAT_SOURCES(sources),
	.init = clock_init,
	.started = clock_started,
	.exit = clock_exit,
	.snapshot = socstat_clock_snapshot,
};
