// SPDX-License-Identifier: GPL-2.0-only
/* Starts and stops the CPU counters and their sysfs folders. */
#include "core/accumulator.h"
#include "core/source.h"
#include "pmu/counters.h"
#include "pmu/kinds.h"
#include "pmu/status.h"
#include "pmu/sysfs.h"

static struct kobject *root_kobj;

static int pmu_start(void)
{
	int err;

	err = socstat_pmu_counters_init(socstat_pmu_sysfs_update);
	if (err)
		return err;
	err = socstat_pmu_sysfs_init(root_kobj);
	if (err)
		goto exit_counters;
	err = socstat_pmu_counters_start();
	if (err)
		goto exit_sysfs;
	return 0;

exit_sysfs:
	socstat_pmu_sysfs_exit();
exit_counters:
	socstat_pmu_counters_exit();
	return err;
}

static void pmu_stop(void)
{
	socstat_pmu_counters_stop();
	socstat_pmu_sysfs_exit();
	socstat_pmu_counters_exit();
}

static void pmu_update_status(void);

static struct socstat_source pmu_source = {
	.name = "pmu",
	.start = pmu_start,
	.stop = pmu_stop,
	.update_status = pmu_update_status,
};

static struct socstat_source *const sources[] = { &pmu_source };

static void pmu_update_status(void)
{
	socstat_pmu_set_status(&pmu_source);
}

static int pmu_init(struct kobject *root)
{
	root_kobj = root;
	return 0;
}

static int pmu_snapshot(struct socstat_writer *writer)
{
	if (pmu_source.running)
		socstat_pmu_snapshot(writer);
	return 0;
}

const struct socstat_accumulator socstat_pmu_accumulator = {
	SOCSTAT_SOURCES(sources),
	.init = pmu_init,
	.snapshot = pmu_snapshot,
};
