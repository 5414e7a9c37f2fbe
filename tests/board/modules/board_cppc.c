// SPDX-License-Identifier: GPL-2.0-only
/*
 * A cpufreq driver in the manner of CPPC's: it has no table, and takes any rate
 * in its range. The even CPUs form one policy, and the odd CPUs another.
 */
#include <linux/cpufreq.h>
#include <linux/ktime.h>
#include <linux/math64.h>
#include <linux/module.h>

#define MIN_KHZ 1000000
#define MAX_KHZ 3000000

static unsigned int khz[2] = { MIN_KHZ, MIN_KHZ };

/* The firmware's lowest nonlinear rate, with which the driver starts as its floor. */
static unsigned int nonlinear_khz = MIN_KHZ;
module_param(nonlinear_khz, uint, 0444);

/* The driver's own record of the first policy, up to its last change. */
static unsigned long long truth_cycles, truth_ns;
module_param(truth_cycles, ullong, 0444);
module_param(truth_ns, ullong, 0444);

static void record(void)
{
	u64 now = ktime_get_ns();

	if (truth_ns)
		truth_cycles += div_u64((now - truth_ns) * khz[0], 1000000);
	truth_ns = now;
}

static int cppc_target(struct cpufreq_policy *policy, unsigned int target, unsigned int relation)
{
	struct cpufreq_freqs freqs = { .old = policy->cur, .new = target };

	cpufreq_freq_transition_begin(policy, &freqs);
	if (policy->cpu % 2 == 0)
		record();
	khz[policy->cpu % 2] = target;
	cpufreq_freq_transition_end(policy, &freqs, 0);
	return 0;
}

static unsigned int cppc_get(unsigned int cpu)
{
	return khz[cpu % 2];
}

static int cppc_verify(struct cpufreq_policy_data *policy)
{
	cpufreq_verify_within_cpu_limits(policy);
	return 0;
}

static int cppc_init(struct cpufreq_policy *policy)
{
	unsigned int cpu;

	for_each_possible_cpu(cpu)
		if (cpu % 2 == policy->cpu % 2)
			cpumask_set_cpu(cpu, policy->cpus);
	policy->cpuinfo.min_freq = MIN_KHZ;
	policy->cpuinfo.max_freq = MAX_KHZ;
	policy->min = nonlinear_khz;
	policy->max = MAX_KHZ;
	return 0;
}

static struct cpufreq_driver cppc_driver = {
	.name = "board-cppc",
	.flags = CPUFREQ_CONST_LOOPS,
	.init = cppc_init,
	.verify = cppc_verify,
	.target = cppc_target,
	.get = cppc_get,
};

module_driver(cppc_driver, cpufreq_register_driver, cpufreq_unregister_driver);

MODULE_DESCRIPTION("A cpufreq driver with no table, for the virtual board");
MODULE_LICENSE("GPL");
