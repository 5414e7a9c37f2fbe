// SPDX-License-Identifier: GPL-2.0-only
#include <linux/kernel.h>

#include "core/accumulator.h"

static const struct socstat_accumulator *const accumulators[] = {
	&socstat_residency,
	&socstat_mali,
	&socstat_pmu,
};

static void exit_first(size_t count)
{
	while (count--)
		accumulators[count]->exit();
}

int socstat_accumulators_init(struct kobject *root)
{
	size_t i;
	int err;

	for (i = 0; i < ARRAY_SIZE(accumulators); i++) {
		err = accumulators[i]->init(root);
		if (err) {
			exit_first(i);
			return err;
		}
	}
	return 0;
}

void socstat_accumulators_exit(void)
{
	exit_first(ARRAY_SIZE(accumulators));
}

void socstat_accumulators_snapshot(struct seq_file *m, bool counters)
{
	size_t i;

	for (i = 0; i < ARRAY_SIZE(accumulators); i++)
		accumulators[i]->snapshot(m, counters);
}
