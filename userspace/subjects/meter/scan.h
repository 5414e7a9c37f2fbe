/* SPDX-License-Identifier: GPL-2.0-only */
/* For the files that look for meters in one class of sysfs. */
#ifndef SOCSTAT_SUBJECTS_METER_SCAN_H
#define SOCSTAT_SUBJECTS_METER_SCAN_H

#include "subjects/meter/meter.h"

/* The device that is being looked at. */
struct scan {
	struct pool *pool;
	struct meter_list meters;
	const char *path, *chip;
	int folder;
	unsigned int channels; /* no file of it has a number this high */
};

/* NULL unless the device has such a file. */
PRINTF(2, 3) const char *scan_file(const struct scan *scan, const char *format, ...);

/* @label_file may be NULL. */
void scan_add(struct scan *scan, struct meter_files meter, const char *label_file,
	      const char *channel);

void scan_hwmon(struct scan *scan, const char *channel);

#endif
