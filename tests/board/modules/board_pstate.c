// SPDX-License-Identifier: GPL-2.0-only
/*
 * A cpufreq driver in the manner of intel_pstate, with a policy for each CPU. It has no
 * table, and rounds a limit down to a P-state. Its CPUs always want the highest one.
 *
 * With HWP only `performance` sends an event. Without it, `powersave` sends one at each
 * sample. In passive mode the governors are cpufreq's, and schedutil's requests send none.
 */
#include <linux/cpufreq.h>
#include <linux/module.h>
#include <linux/workqueue.h>
#include <trace/events/power.h>

#define MIN_KHZ 400000
#define MAX_KHZ 4700000
#define PSTATE_KHZ 100000
#define SAMPLE_PERIOD (HZ / 10)

static bool hwp = true, passive;
module_param(hwp, bool, 0444);
module_param(passive, bool, 0444);

/* The highest P-state that is allowed, or 0 for a CPU that is not sampled. */
static DEFINE_PER_CPU(unsigned int, sampled_khz);

static void sample(struct work_struct *work)
{
	unsigned int cpu;

	for_each_online_cpu(cpu)
		if (per_cpu(sampled_khz, cpu))
			trace_cpu_frequency(per_cpu(sampled_khz, cpu), cpu);
	schedule_delayed_work(to_delayed_work(work), SAMPLE_PERIOD);
}

static DECLARE_DELAYED_WORK(sample_work, sample);

static int pstate_setpolicy(struct cpufreq_policy *policy)
{
	bool performance = policy->policy == CPUFREQ_POLICY_PERFORMANCE;
	unsigned int khz = rounddown(policy->max, PSTATE_KHZ);

	per_cpu(sampled_khz, policy->cpu) = performance ? 0 : khz;
	if (performance)
		trace_cpu_frequency(khz, policy->cpu);
	policy->cur = policy->min;
	return 0;
}

static int pstate_target(struct cpufreq_policy *policy, unsigned int khz, unsigned int relation)
{
	struct cpufreq_freqs freqs = { .old = policy->cur, .new = rounddown(khz, PSTATE_KHZ) };

	cpufreq_freq_transition_begin(policy, &freqs);
	cpufreq_freq_transition_end(policy, &freqs, 0);
	return 0;
}

/* In place of adjust_perf, which old kernels lack. Neither sends an event, nor updates cur. */
static unsigned int pstate_fast_switch(struct cpufreq_policy *policy, unsigned int khz)
{
	return 0;
}

static int pstate_verify(struct cpufreq_policy_data *policy)
{
	cpufreq_verify_within_cpu_limits(policy);
	return 0;
}

static int pstate_init(struct cpufreq_policy *policy)
{
	policy->cpuinfo.min_freq = MIN_KHZ;
	policy->cpuinfo.max_freq = MAX_KHZ;
	policy->min = MIN_KHZ;
	policy->max = MAX_KHZ;
	policy->cur = MIN_KHZ;
	policy->policy = passive ? CPUFREQ_POLICY_UNKNOWN : CPUFREQ_POLICY_POWERSAVE;
	policy->fast_switch_possible = true;
	return 0;
}

static struct cpufreq_driver pstate_driver = {
	.name = "board-pstate",
	.flags = CPUFREQ_CONST_LOOPS,
	.init = pstate_init,
	.verify = pstate_verify,
};

static int __init board_pstate_init(void)
{
	int err;

	if (passive) {
		pstate_driver.flags |= CPUFREQ_NEED_UPDATE_LIMITS;
		pstate_driver.target = pstate_target;
		pstate_driver.fast_switch = pstate_fast_switch;
	} else {
		pstate_driver.setpolicy = pstate_setpolicy;
	}
	err = cpufreq_register_driver(&pstate_driver);
	if (!err && !passive && !hwp)
		schedule_delayed_work(&sample_work, 0);
	return err;
}

static void __exit board_pstate_exit(void)
{
	cancel_delayed_work_sync(&sample_work);
	cpufreq_unregister_driver(&pstate_driver);
}

module_init(board_pstate_init);
module_exit(board_pstate_exit);

MODULE_DESCRIPTION("A cpufreq driver that leaves the rate to the hardware, for the virtual board");
MODULE_LICENSE("GPL");
