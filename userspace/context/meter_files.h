/* SPDX-License-Identifier: GPL-2.0-only */
/* Finds the power meters in sysfs, and reads one. */
#ifndef SOCSTAT_CONTEXT_METER_FILES_H
#define SOCSTAT_CONTEXT_METER_FILES_H

#include "context/sysfs.h"

struct meter_files {
	/* Its folder is a path that no other device can take over. */
	struct sysfs_device device;
	const char *chip, *label; /* each may name it too; @label may be NULL */
	bool is_counter, is_battery;
	/* A reading is (first + offset) x second x scale, in microjoules or microwatts. */
	const char *first, *second; /* @second may be NULL */
	double offset, scale;
};

/* Returns a list of struct meter_files, no two with one name. This reads no sensor. */
struct set meter_files_find(struct pool *pool);

/* The value before its scale. NAN if there is none. This calls the driver, and may be slow. */
double meter_files_read(const struct meter_files *meter);

#endif
