// SPDX-License-Identifier: GPL-2.0-only
/* The CPU counters as an accumulator, and their records in the snapshot. */
#include <linux/cpumask.h>
#include <linux/seq_file.h>

#include "core/accumulator.h"
#include "pmu/counters.h"
#include "pmu/views.h"

static int pmu_init(struct kobject *root)
{
	int err;

	err = socstat_pmu_counters_init();
	if (err)
		return err;
	err = socstat_pmu_sysfs_init(root);
	if (err)
		goto exit_counters;
	err = socstat_pmu_counters_start();
	if (err)
		goto exit_sysfs;
	socstat_pmu_status_init();
	return 0;

exit_sysfs:
	socstat_pmu_sysfs_exit();
exit_counters:
	socstat_pmu_counters_exit();
	return err;
}

static void pmu_exit(void)
{
	socstat_pmu_counters_stop();
	socstat_pmu_sysfs_exit();
	socstat_pmu_counters_exit();
}

static void show_counters(struct seq_file *m, struct socstat_pmu_cpu *cpu)
{
	const struct socstat_pmu_total *total;
	unsigned int slot;

	socstat_pmu_refresh(cpu);
	for (slot = 0; slot < socstat_pmu_selection.slots; slot++) {
		if (!cpu->counters[slot].known)
			continue;
		total = &cpu->counters[slot].total;
		seq_printf(m, "cpu_counter %u %s %llu %llu %llu ", cpu->number,
			   socstat_pmu_events[slot].name, total->sum.count,
			   total->sum.enabled_ns, total->sum.running_ns);
		if (total->sum.enabled_ns && !total->sum.running_ns)
			seq_puts(m, "-\n");
		else
			seq_printf(m, "%llu\n", total->estimate);
	}
}

static void pmu_snapshot(struct seq_file *m, bool counters)
{
	struct socstat_pmu_cpu *cpu;
	unsigned int number;

	for_each_present_cpu(number) {
		cpu = socstat_pmu_cpu(number);
		mutex_lock(&socstat_pmu_lock);
		seq_printf(m, "cpu %u %s %d\n", number, *cpu->core_type ? cpu->core_type : "-",
			   cpu->online);
		if (counters)
			show_counters(m, cpu);
		mutex_unlock(&socstat_pmu_lock);
	}
}

const struct socstat_accumulator socstat_pmu = {
	.init = pmu_init,
	.exit = pmu_exit,
	.snapshot = pmu_snapshot,
};
