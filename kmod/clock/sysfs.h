/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef SOCSTAT_CLOCK_SYSFS_H
#define SOCSTAT_CLOCK_SYSFS_H

struct kobject;

int socstat_clock_sysfs_init(struct kobject *root);

/* Stop every source first, since nothing may call socstat_clock_sysfs_update() after this. */
void socstat_clock_sysfs_exit(void);

/* Queue work that creates the missing folders and files. May be called in any context. */
void socstat_clock_sysfs_update(void);

/* Run that work, and wait for it. */
void socstat_clock_sysfs_flush(void);

#endif
