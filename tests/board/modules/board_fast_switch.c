// SPDX-License-Identifier: GPL-2.0-only
/*
 * A cpufreq driver in the manner of SCMI's: one policy for every CPU, switched
 * from inside the scheduler, with no clock behind it.
 */
#include <linux/cpufreq.h>
#include <linux/module.h>

static struct cpufreq_frequency_table table[] = {
	{ .frequency = 500000 },
	{ .frequency = 1000000 },
	{ .frequency = 2000000 },
	{ .frequency = CPUFREQ_TABLE_END },
};

static unsigned int khz = 1000000;
module_param(khz, uint, 0644);
MODULE_PARM_DESC(khz, "The rate now; a write changes it behind cpufreq's back");

static unsigned long fast_switches;
module_param(fast_switches, ulong, 0444);

static int fast_target_index(struct cpufreq_policy *policy, unsigned int index)
{
	khz = table[index].frequency;
	return 0;
}

static unsigned int fast_switch(struct cpufreq_policy *policy, unsigned int target_khz)
{
	fast_switches++;
	khz = target_khz;
	return khz;
}

static unsigned int fast_get(unsigned int cpu)
{
	return khz;
}

static int fast_init(struct cpufreq_policy *policy)
{
	cpufreq_generic_init(policy, table, 40000);
	policy->fast_switch_possible = true;
	return 0;
}

static struct cpufreq_driver fast_driver = {
	.name = "board-fast",
	.init = fast_init,
	.verify = cpufreq_generic_frequency_table_verify,
	.target_index = fast_target_index,
	.fast_switch = fast_switch,
	.get = fast_get,
};
module_driver(fast_driver, cpufreq_register_driver, cpufreq_unregister_driver);

MODULE_DESCRIPTION("A fast-switching cpufreq driver for the virtual board");
MODULE_LICENSE("GPL");
