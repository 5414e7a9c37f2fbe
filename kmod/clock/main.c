// SPDX-License-Identifier: GPL-2.0-only
/* Joins the table of clocks to its sources and its views. */
#include <linux/err.h>
#include <linux/kernel.h>

#include "core/accumulator.h"
#include "clock/filter.h"
#include "clock/source.h"
#include "clock/views.h"

#ifndef CONFIG_CPU_FREQ
struct socstat_clock_source socstat_cpufreq_source = {
	.status.source = "cpufreq",
	.needs = "CONFIG_CPU_FREQ",
};

struct socstat_clock_source socstat_idle_source = {
	.status.source = "cpu-idle",
	.needs = "CONFIG_CPU_FREQ",
};
#endif

#ifndef CONFIG_PM_DEVFREQ
struct socstat_clock_source socstat_devfreq_source = {
	.status.source = "devfreq",
	.needs = "CONFIG_PM_DEVFREQ",
};
#endif

#ifndef CONFIG_COMMON_CLK
struct socstat_clock_source socstat_device_tree_source = {
	.status.source = "device-tree",
	.needs = "CONFIG_COMMON_CLK",
};

struct socstat_clock_source socstat_clk_source = {
	.status.source = "clk",
	.needs = "CONFIG_COMMON_CLK",
};

struct socstat_clock_source socstat_gate_source = {
	.status.source = "clk-enable",
	.needs = "CONFIG_COMMON_CLK",
};
#endif

/* The sources of few clocks come first, so that those get their slots. */
static struct socstat_clock_source *const sources[] = {
	&socstat_suspend_source,
	&socstat_idle_source, /* before cpufreq, which hands it the policies */
	&socstat_cpufreq_source,
	&socstat_devfreq_source,
	&socstat_device_tree_source,
	&socstat_clk_source,
	&socstat_gate_source,
	&socstat_vendor_source,
};

void socstat_source_report(struct socstat_status *status, enum socstat_clock_class clock_class,
			   const char *means)
{
	unsigned int count = socstat_clocks_count_of(clock_class);
	u64 dropped = socstat_clocks_dropped(clock_class);

	if (dropped)
		socstat_status_set(status, SOCSTAT_WORKING,
				   "%s; clocks: %u; events dropped: %llu (raise max_clocks, or set exclude; names end at %u bytes)",
				   means, count, dropped, SOCSTAT_NAME_MAX);
	else
		socstat_status_set(status, SOCSTAT_WORKING, "%s; clocks: %u", means, count);
}

static void start_source(struct socstat_clock_source *source)
{
	int err;

	socstat_status_add(&source->status);
	if (source->for_activity && !socstat_clocks_have_activity()) {
		socstat_status_set(&source->status, SOCSTAT_OFF,
				   "load with activity=1 to count active time");
		return;
	}

	err = source->start ? source->start() : -ENOENT;
	source->running = !err;
	if (!err)
		return;

	source->status.refresh = NULL;
	if (err == -ENOENT)
		socstat_status_set(&source->status, SOCSTAT_ABSENT, "the kernel lacks %s",
				   source->needs);
	else
		socstat_status_set(&source->status, SOCSTAT_FAILED, "could not start: %pe",
				   ERR_PTR(err));
}

static int residency_init(struct kobject *root)
{
	size_t i;
	int err;

	err = socstat_filter_init();
	if (err)
		return err;
	err = socstat_vendor_check_unit();
	if (err)
		return err;
	err = socstat_clocks_init(socstat_clock_sysfs_update);
	if (err)
		return err;
	err = socstat_clock_sysfs_init(root);
	if (err) {
		socstat_clocks_exit();
		return err;
	}

	for (i = 0; i < ARRAY_SIZE(sources); i++)
		start_source(sources[i]);
	/* A script may read as soon as modprobe returns. */
	socstat_clock_sysfs_flush();
	return 0;
}

static void residency_exit(void)
{
	size_t i = ARRAY_SIZE(sources);

	while (i--)
		if (sources[i]->running)
			sources[i]->stop();
	socstat_clock_sysfs_exit();
	socstat_clocks_exit();
}

const struct socstat_accumulator socstat_residency = {
	.init = residency_init,
	.exit = residency_exit,
	.snapshot = socstat_clock_snapshot,
};
