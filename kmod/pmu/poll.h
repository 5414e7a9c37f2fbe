/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Polls the counters of a PMU that has no overflow interrupt. Its driver learns
 * of a wrap only by reading the counter, and loses 2^32 events if two wraps come
 * between two reads.
 */
#ifndef SOCSTAT_PMU_POLL_H
#define SOCSTAT_PMU_POLL_H

#include <linux/types.h>

struct perf_event;
struct socstat_pmu_cpu;

/* Whether it needs polls that its CPU can't have. A nohz_full CPU must be left alone. */
bool socstat_pmu_would_lose_wraps(const struct perf_event *event);

void socstat_pmu_poll_init(struct socstat_pmu_cpu *cpu);

/*
 * Stop before the CPU's hardware counters are opened or closed, and start again
 * afterwards. No timer runs unless a counter needs it. Both need socstat_pmu_lock.
 */
void socstat_pmu_poll_stop(struct socstat_pmu_cpu *cpu);
void socstat_pmu_poll_start(struct socstat_pmu_cpu *cpu);

#endif
