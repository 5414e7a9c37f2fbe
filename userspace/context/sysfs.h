/* SPDX-License-Identifier: GPL-2.0-only */
/* Small files in sysfs. Each @folder is a descriptor, and a negative one has no files. */
#ifndef SOCSTAT_CONTEXT_SYSFS_H
#define SOCSTAT_CONTEXT_SYSFS_H

#include "schema/kind.h"

#define SYSFS_TEXT_SIZE 128

/* Opens a folder below @folder, which may be AT_FDCWD. Returns as open() does. */
PRINTF(2, 3) int sysfs_open(int folder, const char *format, ...);
void sysfs_close(int folder);

/* The file's first line. False if it can't be read, or is empty. */
bool sysfs_read(int folder, const char *file, char text[SYSFS_TEXT_SIZE]);

/* The same, escaped. NULL for false. */
const char *sysfs_name(struct pool *pool, int folder, const char *file);

struct number sysfs_number(int folder, const char *file, uint64_t factor);
struct signed_number sysfs_signed(int folder, const char *file);

/* For a field with SOCSTAT_FIELD_IDENTITY. A later folder of the same name has another. */
struct number sysfs_identity(int folder);

/* One of the devices of a class. */
struct sysfs_device {
	const char *name; /* escaped, and unlike that of any other */
	const char *folder; /* as in thermal_zone0 */
};

/*
 * Lists, by name, the devices in @class whose folders start with @prefix. Each is
 * named by its file @name_file. Devices that share a name get @FOLDER added to it.
 */
struct set sysfs_devices(struct pool *pool, int class, const char *prefix, const char *name_file);

#endif
