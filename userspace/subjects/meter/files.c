// SPDX-License-Identifier: GPL-2.0-only
#include <dirent.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <glob.h>
#include <limits.h>
#include <stdio.h>
#include <unistd.h>

#include "subjects/meter/scan.h"

/* No board uses more. ACPI says "unknown" with 4.3 MW. */
#define MICROWATTS_MAX 1e11
/* Nor does one run on less. Some batteries' drivers give mA, mV or mW, against the ABI. */
#define BATTERY_MICROAMPS_MIN 1e4
#define BATTERY_MICROWATTS_MIN 3e4

const char *scan_file(const struct scan *scan, const char *format, ...)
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
void scan_add(struct scan *scan, struct meter_files meter, const char *label_file,
	      const char *channel)
{
	const struct meter_files *last =
		scan->meters.count ? scan->meters.items[scan->meters.count - 1] : NULL;
	const bool is_first = !last || last->device.folder != scan->path;
	const char *label = label_file ? sysfs_name(scan->pool, scan->folder, label_file) : NULL;

	if (!label && is_first)
		label = sysfs_name(scan->pool, scan->folder, "label");
	meter.chip = scan->chip;
	meter.channel = pool_copy(scan->pool, channel);
	/* The file fails to read unless the driver uses it. */
	meter.autosuspends = sysfs_signed(scan->folder, "device/power/autosuspend_delay_ms").known;
	meter.device.folder = scan->path;
	meter.device.name = is_first ? scan->chip : pool_join(scan->pool, scan->chip, ":", channel);
	if (label)
		meter.device.name = meter.label = label;
	set_append(scan->pool, &scan->meters, pool_clone(scan->pool, &meter));
}

/* A channel's own setting, or the one that its type shares. */
static double iio_setting(const struct scan *scan, const char *type, const char *channel,
			  const char *name, double if_none)
{
	const char *file = scan_file(scan, "in_%s%s_%s", type, channel, name);

	return read_number(scan->folder, file ? file : scan_file(scan, "in_%s_%s", type, name),
			   if_none);
}

static bool scan_iio_type(struct scan *scan, const char *type, const char *channel,
			  struct meter_files meter)
{
	meter.first = scan_file(scan, "in_%s%s_input", type, channel);
	if (!meter.first && (meter.first = scan_file(scan, "in_%s%s_raw", type, channel))) {
		meter.offset = iio_setting(scan, type, channel, "offset", 0);
		meter.scale *= iio_setting(scan, type, channel, "scale", NAN);
	}
	if (!meter.first || isnan(meter.scale + meter.offset))
		return false;
	/* The second is NVIDIA's spelling. */
	scan_add(scan, meter,
		 scan_file(scan, "in_%s%s_label", type, channel) ?:
			 scan_file(scan, "rail_name_%s", channel),
		 channel);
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

/* A USB-C port gives the contract that it negotiated, and these chargers what the battery gets. */
static bool measures_use(const struct scan *scan)
{
	static const char *const others[] = { "*-source-psy*", "bq25890-charger*",
					      "bq2515x-mains" };

	for (size_t i = 0; i < COUNT_OF(others); i++)
		if (!fnmatch(others[i], scan->chip, 0))
			return false;
	return !scan_file(scan, "device/typec");
}

/* A supply's energy_now is what is left in it, and no counter. */
static void scan_supply(struct scan *scan)
{
	struct meter_files meter = { .first = scan_file(scan, "power_now"), .scale = 1 };
	const char *type = sysfs_name(scan->pool, scan->folder, "type");

	meter.is_battery = type && !strcmp(type, "Battery");
	if (!meter.first && (meter.second = scan_file(scan, "current_now"))) {
		meter.first = scan_file(scan, "voltage_now");
		meter.current_limit = scan_file(scan, "current_max");
		meter.scale = 1e-6;
	}
	if (meter.first && (meter.is_battery || measures_use(scan)))
		scan_add(scan, meter, NULL, "");
}

static unsigned int count_channels(const char *path)
{
	DIR *listing = opendir(path);
	const struct dirent *entry;
	unsigned int count = 0;

	if (!listing)
		return 0;
	while ((entry = readdir(listing))) {
		const char *digits = strpbrk(entry->d_name, "0123456789");
		const unsigned long number = digits ? strtoul(digits, NULL, 10) : 0;

		if (number >= count && number <= MODEL_ITEMS_MAX)
			count = number + 1;
	}
	closedir(listing);
	return count;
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
	scan->channels = count_channels(scan->path);
	scan_channel(scan, "");
	for (unsigned int i = 0; i < scan->channels; i++)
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
		/* An older hwmon driver keeps its files on the parent. */
		if (scan_channel && access(pool_join(scan->pool, path, "/", "name"), F_OK))
			scan->path = pool_join(scan->pool, path, "/", "device");
		scan->folder = sysfs_open(AT_FDCWD, "%s", scan->path);
		scan_device(scan, scan_channel);
		sysfs_close(scan->folder);
	}
	globfree(&devices);
}

/* What tells meters of one name apart, the best first. */
enum suffix {
	SUFFIX_PARENT, /* such as 0-0040, which is the same at each boot */
	SUFFIX_CHANNEL,
	SUFFIX_FOLDER, /* such as hwmon3, which may not be */
	SUFFIXES
};

static const char *with_suffix(struct pool *pool, const struct meter_files *meter,
			       enum suffix suffix)
{
	char *path = (char *)pool_copy(pool, meter->device.folder), *name = strrchr(path, '/');
	bool is_wanted = suffix == SUFFIX_FOLDER;

	if (suffix == SUFFIX_CHANNEL)
		return pool_join(pool, meter->device.name, ":", meter->channel);
	while (name && (!is_wanted || !strcmp(name, "/device") || !strcmp(name, "/hwmon"))) {
		is_wanted |= strcmp(name, "/device") != 0;
		*name = '\0';
		name = strrchr(path, '/');
	}
	return pool_join(pool, meter->device.name, "@", name ? name_copy(pool, name + 1) : "");
}

static void tell_apart(struct pool *pool, const struct meter_list *meters, enum suffix suffix)
{
	struct strings names = { 0 };

	foreach(const struct meter_files *, meter, meters)
		set_append(pool, &names, meter->device.name);
	foreach(struct meter_files *, meter, meters) {
		size_t alike = 0;

		foreach(const char *, name, &names)
			alike += !strcmp(name, meter->device.name);
		if (alike > 1)
			meter->device.name = with_suffix(pool, meter, suffix);
	}
}

struct meter_list meter_files_find(struct pool *pool)
{
	struct scan scan = { .pool = pool };

	scan_class(&scan, "/sys/class/hwmon/*", scan_hwmon);
	scan_class(&scan, "/sys/bus/iio/devices/iio:device*", scan_iio);
	scan_class(&scan, "/sys/class/power_supply/*", NULL);
	for (enum suffix suffix = 0; suffix < SUFFIXES; suffix++)
		tell_apart(pool, &scan.meters, suffix);
	return scan.meters;
}

static bool file_says(int folder, const char *file, const char *word)
{
	char text[SYSFS_TEXT_SIZE];

	return sysfs_read(folder, file, text) && !strcmp(text, word);
}

bool meter_files_asleep(const struct meter_files *meter)
{
	const int folder = sysfs_open(AT_FDCWD, "%s", meter->device.folder);
	const bool asleep = file_says(folder, "device/power/runtime_status", "suspended");

	sysfs_close(folder);
	return asleep;
}

static const char *read_folder(const struct meter_files *meter, int folder, double *value)
{
	const double current = read_number(folder, meter->second, 1);

	*value = (read_number(folder, meter->first, NAN) + meter->offset) * current;
	if (isnan(*value))
		return "its driver gave no number";
	if (meter->is_counter)
		return NULL;
	/* Drivers differ in the sign of a discharge. */
	*value = fabs(*value);
	if (*value * meter->scale > MICROWATTS_MAX)
		return "its driver gave an impossible number";
	if (!meter->is_battery)
		return current != 0 && current == read_number(folder, meter->current_limit, NAN) ?
			       "its current is its limit, and so no measurement" :
			       NULL;
	if (!file_says(folder, "status", "Discharging"))
		return "it is not discharging, and so says nothing of what the board uses";
	if (*value * meter->scale < BATTERY_MICROWATTS_MIN ||
	    (meter->second && fabs(current) < BATTERY_MICROAMPS_MIN))
		return "it gives too little to run a board, so its driver may use the wrong unit";
	return NULL;
}

const char *meter_files_read(const struct meter_files *meter, double *value)
{
	const int folder = sysfs_open(AT_FDCWD, "%s", meter->device.folder);
	const char *fault = read_folder(meter, folder, value);

	sysfs_close(folder);
	return fault;
}
