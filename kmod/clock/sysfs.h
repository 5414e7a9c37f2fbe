/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef SOCSTAT_CLOCK_SYSFS_H
#define SOCSTAT_CLOCK_SYSFS_H

struct kobject;

int socstat_clock_sysfs_init(struct kobject *root);
void socstat_clock_sysfs_exit(void);

/* Creates the missing folders and files. May sleep; the caller serializes the calls. */
void socstat_clock_sysfs_update(void);

#endif
