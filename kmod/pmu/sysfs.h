/* SPDX-License-Identifier: GPL-2.0-only */
/* /sys/kernel/socstat/cpu/ */
#ifndef SOCSTAT_PMU_SYSFS_H
#define SOCSTAT_PMU_SYSFS_H

struct kobject;

int socstat_pmu_sysfs_init(struct kobject *root);

/* Waits for readers, so the totals can be freed afterwards. */
void socstat_pmu_sysfs_exit(void);

/* Add the files of a CPU's newly opened counters. The caller holds socstat_pmu_lock. */
void socstat_pmu_sysfs_update(unsigned int cpu);

#endif
