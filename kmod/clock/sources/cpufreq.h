/* SPDX-License-Identifier: GPL-2.0-only */
/* What the other sources need to know of cpufreq's policies. */
#ifndef SOCSTAT_CLOCK_CPUFREQ_H
#define SOCSTAT_CLOCK_CPUFREQ_H

#include "clock/clock.h"

struct notifier_block;

#ifdef CONFIG_CPU_FREQ

/* NULL unless a policy that is counted has @cpu. Any context. */
struct socstat_clock *socstat_cpufreq_clock_of(unsigned int cpu);

/* It is called, and may sleep, after policies or their CPUs have come or gone. */
void socstat_cpufreq_register_notifier(struct notifier_block *notifier);
void socstat_cpufreq_unregister_notifier(struct notifier_block *notifier);

/* Hands each policy to the sources that have started since it appeared. May sleep. */
void socstat_cpufreq_follow_again(void);

#else

static inline struct socstat_clock *socstat_cpufreq_clock_of(unsigned int cpu)
{
	return NULL;
}

static inline void socstat_cpufreq_register_notifier(struct notifier_block *notifier)
{
}

static inline void socstat_cpufreq_unregister_notifier(struct notifier_block *notifier)
{
}

static inline void socstat_cpufreq_follow_again(void)
{
}

#endif

#endif
