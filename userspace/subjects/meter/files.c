// SPDX-License-Identifier: GPL-2.0-only
#include <fcntl.h>
#include <glob.h>
#include <limits.h>
#include <stdio.h>
#include <unistd.h>

#include "subjects/meter/meter.h"

#define CHANNELS_MAX 16

/* The device that is being looked at. */
struct scan {
	struct pool *pool;
	struct meter_list meters;
	const char *path, *chip;
	int folder;
};

/* NULL unless the device has such a file. */
PRINTF(2, 3)
static const char *file_named(const struct scan *scan, const char *format, ...)
{
	va_list arguments;
	char name[64];

	va_start(arguments, format);
	vsnprintf(name, sizeof(name), format, arguments);
	va_end(arguments);
	return faccessat(scan->folder, name, R_OK, 0) ? NULL : pool_copy(scan->pool, name);
}

static double read_number(int folder, const char *file, double if_none)
{
	char text[SYSFS_TEXT_SIZE], *end;
	double value;

	if (!file)
		return if_none;
	if (!sysfs_read(folder, file, text))
		return NAN;
	value = strtod(text, &end);
	return *end || !isfinite(value) ? NAN : value;
}

/* A channel with no label has the chip's name, and its own number after the first. */
static void add(struct scan *scan, struct meter_files meter, const char *label_file,
		const char *channel)
{
	const struct meter_files *last =
		scan->meters.count ? scan->meters.items[scan->meters.count - 1] : NULL;
	const bool is_first = !last || last->device.folder != scan->path;

	meter.chip = scan->chip;
	meter.label = label_file ? sysfs_name(scan->pool, scan->folder, label_file) : NULL;
	if (!meter.label && is_first)
		meter.label = sysfs_name(scan->pool, scan->folder, "label");
	meter.device.folder = scan->path;
	meter.device.name = is_first ? scan->chip : pool_join(scan->pool, scan->chip, ":", channel);
	if (meter.label)
		meter.device.name = meter.label;
	set_append(scan->pool, &scan->meters, pool_clone(scan->pool, &meter));
}

static void scan_hwmon(struct scan *scan, const char *channel)
{
	struct meter_files meter = { .first = file_named(scan, "energy%s_input", channel),
				     .scale = 1 };
	const char *label = file_named(scan, "energy%s_label", channel);

	meter.is_counter = meter.first;
	if (!meter.first)
		meter.first = file_named(scan, "power%s_input", channel);
	if (!meter.first)
		meter.first = file_named(scan, "power%s_average", channel);
	/* Milliamperes times millivolts. */
	if (!meter.first && (meter.second = file_named(scan, "curr%s_input", channel)))
		meter.first = file_named(scan, "in%s_input", channel);
	if (meter.first && !label)
		label = file_named(scan, meter.second ? "in%s_label" : "power%s_label", channel);
	if (meter.first)
		add(scan, meter, label, channel);
}

/* A channel's own setting, or the one that its type shares. */
static double iio_setting(const struct scan *scan, const char *type, const char *channel,
			  const char *name, double if_none)
{
	const char *file = file_named(scan, "in_%s%s_%s", type, channel, name);

	return read_number(scan->folder, file ? file : file_named(scan, "in_%s_%s", type, name),
			   if_none);
}

static bool scan_iio_type(struct scan *scan, const char *type, const char *channel,
			  struct meter_files meter)
{
	meter.first = file_named(scan, "in_%s%s_input", type, channel);
	if (!meter.first && (meter.first = file_named(scan, "in_%s%s_raw", type, channel))) {
		meter.offset = iio_setting(scan, type, channel, "offset", 0);
		meter.scale *= iio_setting(scan, type, channel, "scale", NAN);
	}
	if (!meter.first || isnan(meter.scale + meter.offset))
		return false;
	add(scan, meter, file_named(scan, "in_%s%s_label", type, channel), channel);
	return true;
}

/* iio has joules and milliwatts, but the PAC193x's driver has millijoules. */
static void scan_iio(struct scan *scan, const char *channel)
{
	const double to_microjoules = strncmp(scan->chip, "pac193", strlen("pac193")) ? 1e6 : 1e3;

	if (!scan_iio_type(scan, "energy", channel,
			   (struct meter_files){ .is_counter = true, .scale = to_microjoules }))
		scan_iio_type(scan, "power", channel, (struct meter_files){ .scale = 1e3 });
}

/* A supply's energy_now is what is left in it, and no counter. */
static void scan_supply(struct scan *scan)
{
	struct meter_files meter = { .first = file_named(scan, "power_now"), .scale = 1 };
	const char *type = sysfs_name(scan->pool, scan->folder, "type");

	meter.is_battery = type && !strcmp(type, "Battery");
	if (!meter.first && (meter.second = file_named(scan, "current_now"))) {
		meter.first = file_named(scan, "voltage_now");
		meter.scale = 1e-6;
	}
	if (meter.first)
		add(scan, meter, NULL, "");
}

static void scan_device(struct scan *scan,
			void (*scan_channel)(struct scan *scan, const char *channel))
{
	char digits[DIGITS_SIZE];

	if (!scan_channel) {
		scan->chip = name_copy(scan->pool, strrchr(scan->path, '/') + 1);
		scan_supply(scan);
		return;
	}
	scan->chip = sysfs_name(scan->pool, scan->folder, "name");
	/* A supply is repeated under hwmon. */
	if (!scan->chip || strstr(scan->path, "/power_supply/"))
		return;
	scan_channel(scan, "");
	for (unsigned int i = 0; i < CHANNELS_MAX; i++)
		scan_channel(scan, spell_u64(digits, i));
}

static void scan_class(struct scan *scan, const char *pattern,
		       void (*scan_channel)(struct scan *scan, const char *channel))
{
	char path[PATH_MAX];
	glob_t devices;

	if (glob(pattern, 0, NULL, &devices))
		return;
	for (size_t i = 0; i < devices.gl_pathc; i++) {
		if (!realpath(devices.gl_pathv[i], path))
			continue;
		scan->path = pool_copy(scan->pool, path);
		scan->folder = sysfs_open(AT_FDCWD, "%s", path);
		scan_device(scan, scan_channel);
		sysfs_close(scan->folder);
	}
	globfree(&devices);
}

/* The parent's name, such as 0-0040, stays the same from boot to boot. hwmon's number doesn't. */
static const char *with_parent(struct pool *pool, const struct meter_files *meter)
{
	char *path = (char *)pool_copy(pool, meter->device.folder), *name;

	do {
		*strrchr(path, '/') = '\0';
		name = strrchr(path, '/');
	} while (name && !strcmp(name, "/hwmon"));
	return pool_join(pool, meter->device.name, "@", name ? name_copy(pool, name + 1) : "");
}

struct meter_list meter_files_find(struct pool *pool)
{
	struct scan scan = { .pool = pool };
	struct strings names = { 0 };

	scan_class(&scan, "/sys/class/hwmon/*", scan_hwmon);
	scan_class(&scan, "/sys/bus/iio/devices/iio:device*", scan_iio);
	scan_class(&scan, "/sys/class/power_supply/*", NULL);
	foreach(const struct meter_files *, meter, &scan.meters)
		set_append(pool, &names, meter->device.name);
	foreach(struct meter_files *, meter, &scan.meters) {
		size_t alike = 0;

		foreach(const char *, name, &names)
			alike += !strcmp(name, meter->device.name);
		if (alike > 1)
			meter->device.name = with_parent(pool, meter);
	}
	return scan.meters;
}

double meter_files_read(const struct meter_files *meter)
{
	const int folder = sysfs_open(AT_FDCWD, "%s", meter->device.folder);
	char status[SYSFS_TEXT_SIZE];
	double value = (read_number(folder, meter->first, NAN) + meter->offset) *
		       read_number(folder, meter->second, 1);

	/* A battery that is being charged says nothing of what the board uses. */
	if (meter->is_battery &&
	    (!sysfs_read(folder, "status", status) || strcmp(status, "Discharging") != 0))
		value = NAN;
	sysfs_close(folder);
	/* Drivers differ in the sign of a discharge. */
	return meter->is_counter ? value : fabs(value);
}
