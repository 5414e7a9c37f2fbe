/* SPDX-License-Identifier: GPL-2.0-only */
/* /sys/kernel/socstat/gpu/ */
#ifndef SOCSTAT_MALI_SYSFS_H
#define SOCSTAT_MALI_SYSFS_H

struct kobject;
struct socstat_mali_gpu;

int socstat_mali_sysfs_init(struct kobject *root);

/* Make a GPU's folder, or add the files that it lacks. The caller serializes the calls. */
int socstat_mali_sysfs_publish(struct socstat_mali_gpu *gpu);

/* Waits for readers, so the GPUs can be freed afterwards. */
void socstat_mali_sysfs_exit(void);

#endif
