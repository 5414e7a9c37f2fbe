/* SPDX-License-Identifier: GPL-2.0-only */
/* What the reader adds to a reading of this board, and the means to collect it. */
#ifndef SOCSTAT_CONTEXT_CONTEXT_H
#define SOCSTAT_CONTEXT_CONTEXT_H

#include "model/model.h"

/* Adds the time of day, and what each kind collects. What can't be read is left out. */
void context_collect(struct model *model, bool watching, bool with_sensors);
void context_read_sensors(struct model *model);
void context_collect_identity(struct model *model);

/* Small files in sysfs. Each @folder is a descriptor, and a negative one has no files. */

#define SYSFS_TEXT_SIZE 128

/* Opens a folder below @folder, which may be AT_FDCWD. Returns as open() does. */
PRINTF(2, 3) int sysfs_open(int folder, const char *format, ...);
void sysfs_close(int folder);

/* The file's first line. False if it can't be read, or is empty. */
bool sysfs_read(int folder, const char *file, char text[SYSFS_TEXT_SIZE]);

const char *sysfs_escape(struct pool *pool, const char *name);

/* The file's first line, escaped; or NULL. */
const char *sysfs_name(struct pool *pool, int folder, const char *file);

struct number sysfs_number(int folder, const char *file, uint64_t factor);
struct signed_number sysfs_signed(int folder, const char *file);

/* The last part of the target of a link, escaped. NULL if @path is no link. */
const char *sysfs_link(struct pool *pool, const char *path);

/* For a field with SOCSTAT_FIELD_IDENTITY. A later folder of the same name has another. */
struct number sysfs_identity(int folder);

/* One of the devices of a class. */
struct sysfs_device {
	const char *name; /* escaped, and unlike that of any other */
	const char *folder; /* as in thermal_zone0 */
};

struct sysfs_devices {
	SET_OF(struct sysfs_device);
};

/*
 * Lists, by name, the devices in @class whose folders start with @prefix. Each is named by its
 * file @name_file, or if that is NULL, by its folder. Namesakes get @FOLDER added to their name.
 */
struct sysfs_devices sysfs_devices(struct pool *pool, int class, const char *prefix,
				   const char *name_file);

/*
 * Reading a sensor calls its driver, which may be slow or never return, and a
 * thread that is stuck there would keep the program from exiting. So sensors are
 * read in a child process, which can be left behind.
 */

struct sensor_job {
	const struct sysfs_devices *devices;
	size_t result_size; /* at most PIPE_BUF */
	/* Runs in the child, with no descriptor open, and fills in a zeroed @result. */
	void (*read)(const struct sysfs_device *device, void *result, void *context);
	/* Runs in the caller, for each device that answered in time. */
	void (*take)(const struct sysfs_device *device, const void *result, void *context);
	void *context;
};

/* Any thread may call it. */
void sensors_read(const struct sensor_job *job);

#endif
