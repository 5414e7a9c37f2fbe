/* SPDX-License-Identifier: GPL-2.0-only */
/* The files in a clock's sysfs folder. They go when the folder does. */
#ifndef SOCSTAT_CLOCK_ATTRIBUTES_H
#define SOCSTAT_CLOCK_ATTRIBUTES_H

#include <linux/sysfs.h>

struct socstat_clock;

int socstat_attributes_create(struct kobject *folder, const struct socstat_clock *clock);

/* Once the clock has its label. */
int socstat_attributes_create_label(struct kobject *folder, const struct socstat_clock *clock);

ssize_t socstat_attribute_show(struct socstat_clock *clock, struct attribute *attr, char *buf);

#endif
