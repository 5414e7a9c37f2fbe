// SPDX-License-Identifier: GPL-2.0-only
/* In a kernel without perf events, the CPU counters are only a status line. */
#include <linux/kernel.h>

#include "core/accumulator.h"
#include "core/source.h"

static struct socstat_source pmu_source = { .name = "pmu", .needs = "CONFIG_PERF_EVENTS" };
static struct socstat_source *const sources[] = { &pmu_source };

static int pmu_init(struct kobject *root)
{
	socstat_sources_start(sources, ARRAY_SIZE(sources));
	return 0;
}

static void pmu_exit(void)
{
}

static int pmu_snapshot(struct socstat_writer *writer)
{
	return 0;
}

const struct socstat_accumulator socstat_pmu_accumulator = {
	.init = pmu_init,
	.exit = pmu_exit,
	.snapshot = pmu_snapshot,
};
