/* SPDX-License-Identifier: GPL-2.0-only */
/* The two ways to read the Mali totals: sysfs and the snapshot. */
#ifndef SOCSTAT_MALI_VIEWS_H
#define SOCSTAT_MALI_VIEWS_H

#include <linux/types.h>

struct kobject;
struct seq_file;
struct socstat_mali_gpu;

/* Call before reading totals, with no lock held. */
void socstat_mali_catch_up(void);

int socstat_mali_sysfs_init(struct kobject *root);
/* Make a GPU's folder, or bring its list of files up to date. */
int socstat_mali_sysfs_publish(struct socstat_mali_gpu *gpu);
/* Returns when no file is being read any more. */
void socstat_mali_sysfs_exit(void);

void socstat_mali_snapshot(struct seq_file *m, bool counters);

#endif
