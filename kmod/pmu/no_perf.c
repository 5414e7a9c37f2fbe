// SPDX-License-Identifier: GPL-2.0-only
/* All that is left of the CPU counters in a kernel without perf events. */
#include "core/accumulator.h"
#include "core/status.h"

static struct socstat_status status = { .source = "pmu" };

static int pmu_init(struct kobject *root)
{
	socstat_status_add(&status);
	socstat_status_set(&status, SOCSTAT_ABSENT, "the kernel lacks CONFIG_PERF_EVENTS");
	return 0;
}

static void pmu_exit(void)
{
}

static void pmu_snapshot(struct seq_file *m, bool counters)
{
}

const struct socstat_accumulator socstat_pmu = {
	.init = pmu_init,
	.exit = pmu_exit,
	.snapshot = pmu_snapshot,
};
