/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Reading a sensor calls its driver, which may be slow or never return, and a
 * thread that is stuck there would keep the program from exiting. So sensors are
 * read in a child process, which can be left behind.
 */
#ifndef SOCSTAT_CONTEXT_SENSORS_H
#define SOCSTAT_CONTEXT_SENSORS_H

#include "context/sysfs.h"

struct sensor_job {
	const struct set *devices; /* struct sysfs_device */
	size_t result_size; /* at most PIPE_BUF */
	/* Runs in the child, with no descriptor open, and fills in a zeroed @result. */
	void (*read)(const struct sysfs_device *device, void *result, void *context);
	/* Runs in the caller, for each device that answered in time. */
	void (*take)(const struct sysfs_device *device, const void *result, void *context);
	void *context;
};

void sensors_read(const struct sensor_job *job);

#endif
