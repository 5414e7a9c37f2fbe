// SPDX-License-Identifier: GPL-2.0-only
#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "context/context.h"
#include "socstat/escape.h"

int sysfs_open(int folder, const char *format, ...)
{
	char path[PATH_MAX];
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(path, sizeof(path), format, arguments);
	va_end(arguments);
	return openat(folder, path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
}

void sysfs_close(int folder)
{
	if (folder >= 0)
		close(folder);
}

bool sysfs_read(int folder, const char *file, char text[SYSFS_TEXT_SIZE])
{
	const int fd = openat(folder, file, O_RDONLY | O_CLOEXEC);
	ssize_t length;

	if (fd < 0)
		return false;
	length = read(fd, text, SYSFS_TEXT_SIZE - 1);
	close(fd);
	text[length > 0 ? length : 0] = '\0';
	text[strcspn(text, "\n")] = '\0';
	return *text;
}

const char *sysfs_escape(struct pool *pool, const char *name)
{
	const size_t size = SOCSTAT_ESCAPED_SIZE(strlen(name));

	return socstat_escape(pool_take(pool, size), size, name);
}

const char *sysfs_name(struct pool *pool, int folder, const char *file)
{
	char text[SYSFS_TEXT_SIZE];

	return sysfs_read(folder, file, text) ? sysfs_escape(pool, text) : NULL;
}

struct number sysfs_number(int folder, const char *file, uint64_t factor)
{
	char text[SYSFS_TEXT_SIZE];
	uint64_t value;

	if (!sysfs_read(folder, file, text) || !parse_u64(text, &value) ||
	    __builtin_mul_overflow(value, factor, &value))
		return (struct number){ 0 };
	return known(value);
}

struct signed_number sysfs_signed(int folder, const char *file)
{
	char text[SYSFS_TEXT_SIZE], *end;
	int64_t value;

	if (!sysfs_read(folder, file, text))
		return (struct signed_number){ 0 };
	value = strtoll(text, &end, 10);
	return (struct signed_number){ value, !*end };
}

const char *sysfs_link(struct pool *pool, const char *path)
{
	char target[PATH_MAX] = "";
	const char *slash =
		readlink(path, target, sizeof(target) - 1) > 0 ? strrchr(target, '/') : NULL;

	return slash ? sysfs_escape(pool, slash + 1) : NULL;
}

struct number sysfs_identity(int folder)
{
	struct stat file;

	return fstat(folder, &file) ? (struct number){ 0 } : known(file.st_ino);
}

static int by_name(const void *left, const void *right)
{
	const struct sysfs_device *a = left, *b = right;
	const int order = strcmp(a->name, b->name);

	return order ? order : strcmp(a->folder, b->folder);
}

/* Even the first gets a suffix, so that none inherits a name when another leaves. */
static void tell_apart(struct pool *pool, const struct sysfs_devices *devices)
{
	const char *previous = "";

	for (size_t i = 0; i < devices->count; i++) {
		struct sysfs_device *device = devices->items[i];
		const bool is_last = i + 1 == devices->count;
		const struct sysfs_device *next = devices->items[i + !is_last];
		const char *name = device->name;

		if (!strcmp(name, previous) || (!is_last && !strcmp(name, next->name)))
			device->name = pool_join(pool, name, "@", device->folder);
		previous = name;
	}
}

struct sysfs_devices sysfs_devices(struct pool *pool, int class, const char *prefix,
				   const char *name_file)
{
	static const struct set_type type = { sizeof(struct sysfs_device), SIZE_MAX, by_name };
	const int fd = sysfs_open(class, ".");
	DIR *listing = fd < 0 ? NULL : allocated(fdopendir(fd));
	struct sysfs_devices devices = { 0 };
	const struct dirent *entry;

	if (!listing)
		return devices;
	while ((entry = readdir(listing))) {
		struct sysfs_device device;

		if (*entry->d_name == '.' || strncmp(entry->d_name, prefix, strlen(prefix)) != 0)
			continue;
		device.folder = pool_copy(pool, entry->d_name);
		device.name = name_file ?
				      sysfs_name(pool, class,
						 pool_join(pool, device.folder, "/", name_file)) :
				      sysfs_escape(pool, device.folder);
		if (device.name)
			set_add(pool, as_set(&devices), &type, &device);
	}
	closedir(listing);
	tell_apart(pool, &devices);
	return devices;
}
