// SPDX-License-Identifier: GPL-2.0-only
/*
 * Stands in for the driver of this name where there is no device tree, with
 * the two clusters and the rates of board.dts.
 */
#include <linux/cpufreq.h>
#include <linux/module.h>

#include "board_clocks.h"

static struct cpufreq_frequency_table tables[2][6] = {
	{
		{ .frequency = 408000 },
		{ .frequency = 816000 },
		{ .frequency = 1200000 },
		{ .frequency = 1416000 },
		{ .frequency = CPUFREQ_TABLE_END },
	}, {
		{ .frequency = 600000 },
		{ .frequency = 1008000 },
		{ .frequency = 1608000 },
		{ .frequency = 2016000 },
		{ .frequency = 2400000 },
		{ .frequency = CPUFREQ_TABLE_END },
	},
};

static unsigned int cluster_of(unsigned int cpu)
{
	return 2 * cpu / num_present_cpus();
}

static int cluster_init(struct cpufreq_policy *policy)
{
	unsigned int cluster = cluster_of(policy->cpu), cpu;

	for_each_present_cpu(cpu)
		if (cluster_of(cpu) == cluster)
			cpumask_set_cpu(cpu, policy->cpus);
	policy->clk = board_clock_find(cluster ? "cluster1" : "cluster0");
	policy->freq_table = tables[cluster];
	policy->cpuinfo.transition_latency = 40000;
	policy->dvfs_possible_from_any_cpu = true;
	return 0;
}

/* With ->online and ->offline a policy outlasts its last CPU, as the real driver's does. */
static int cluster_keep(struct cpufreq_policy *policy)
{
	return 0;
}

static int cluster_target_index(struct cpufreq_policy *policy, unsigned int index)
{
	return clk_set_rate(policy->clk, policy->freq_table[index].frequency * 1000UL);
}

static struct cpufreq_driver cluster_driver = {
	.name = "cpufreq-dt",
	.flags = CPUFREQ_NEED_INITIAL_FREQ_CHECK,
	.init = cluster_init,
	.online = cluster_keep,
	.offline = cluster_keep,
	.verify = cpufreq_generic_frequency_table_verify,
	.target_index = cluster_target_index,
	.get = cpufreq_generic_get,
};
module_driver(cluster_driver, cpufreq_register_driver, cpufreq_unregister_driver);

MODULE_DESCRIPTION("The virtual board's cpufreq policies, without a device tree");
MODULE_LICENSE("GPL");
