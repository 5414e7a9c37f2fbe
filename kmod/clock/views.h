/* SPDX-License-Identifier: GPL-2.0-only */
/* What shows the table of clocks: sysfs and the snapshot. */
#ifndef SOCSTAT_CLOCK_VIEWS_H
#define SOCSTAT_CLOCK_VIEWS_H

#include <linux/types.h>

struct kobject;
struct seq_file;

int socstat_clock_sysfs_init(struct kobject *root);

/* Nothing may call socstat_clock_sysfs_update() any more. */
void socstat_clock_sysfs_exit(void);

/* Any context: have the missing folders made soon. */
void socstat_clock_sysfs_update(void);

/* Wait until they are. */
void socstat_clock_sysfs_flush(void);

void socstat_clock_snapshot(struct seq_file *m, bool counters);

#endif
