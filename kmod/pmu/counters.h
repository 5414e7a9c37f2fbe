/* SPDX-License-Identifier: GPL-2.0-only */
/* Each CPU's totals, and the perf counters that feed them. */
#ifndef SOCSTAT_PMU_COUNTERS_H
#define SOCSTAT_PMU_COUNTERS_H

#include "pmu/cpu.h"

/*
 * The totals can be read from init until exit, and grow from start until stop.
 * @opened is called with socstat_pmu_lock held, each time a counter is opened.
 */
int socstat_pmu_counters_init(void (*opened)(unsigned int cpu));
int socstat_pmu_counters_start(void);
void socstat_pmu_counters_stop(void);
void socstat_pmu_counters_exit(void);

/* Bring @cpu's totals up to date, unless that was done a moment ago. Needs socstat_pmu_lock. */
void socstat_pmu_refresh(struct socstat_pmu_cpu *cpu);

#endif
