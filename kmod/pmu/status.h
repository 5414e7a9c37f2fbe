/* SPDX-License-Identifier: GPL-2.0-only */
/* Says which events are counted, which are not, and why. These take socstat_pmu_lock. */
#ifndef SOCSTAT_PMU_STATUS_H
#define SOCSTAT_PMU_STATUS_H

struct socstat_pmu_cpu;
struct socstat_source;

/* Sum up all CPUs in the status line of @source. */
void socstat_pmu_set_status(struct socstat_source *source);

/* Write a line for each wanted event into a page. Returns the length. */
int socstat_pmu_status_of_cpu(const struct socstat_pmu_cpu *cpu, char *page);

#endif
