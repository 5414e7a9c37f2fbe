/* SPDX-License-Identifier: GPL-2.0-only */
/* The ways in which the CPUs' totals and states are shown. */
#ifndef SOCSTAT_PMU_VIEWS_H
#define SOCSTAT_PMU_VIEWS_H

struct kobject;
struct socstat_pmu_cpu;

int socstat_pmu_sysfs_init(struct kobject *root);
void socstat_pmu_sysfs_exit(void);

/* Give an event its file on a CPU, if it has none. Needs socstat_pmu_lock. */
void socstat_pmu_sysfs_add(unsigned int cpu, unsigned int slot);

void socstat_pmu_status_init(void);

/* Write a line for each wanted event into a page. Needs socstat_pmu_lock. */
int socstat_pmu_status_of_cpu(const struct socstat_pmu_cpu *cpu, char *page);

#endif
