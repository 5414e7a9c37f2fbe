/* SPDX-License-Identifier: GPL-2.0-only */
/* What the other sources need to know of cpufreq's policies. */
#ifndef SOCSTAT_CLOCK_CPUFREQ_H
#define SOCSTAT_CLOCK_CPUFREQ_H

#include "clock/clock.h"

/* NULL unless a policy that is counted has @cpu. Any context. */
struct socstat_clock *socstat_cpufreq_clock_of(unsigned int cpu);

#ifdef CONFIG_CPU_FREQ
/* Hands each policy to the sources that have started since it appeared. May sleep. */
void socstat_cpufreq_follow_again(void);
#else
static inline void socstat_cpufreq_follow_again(void)
{
}
#endif

#endif
