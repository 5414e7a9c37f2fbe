// SPDX-License-Identifier: GPL-2.0-only
/* Thermal zones. Even a trip point may wait for the lock that a slow sensor holds. */
#include "model/thermal.h"

#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <unistd.h>

#include "context/collectors.h"
#include "context/sensors.h"

#define CLASS "/sys/class/thermal"
#define TRIPS_MAX 32
#define BINDINGS_MAX 64
/* The kernel marks an unused trip point with a temperature below this. */
#define ABSOLUTE_ZERO (-273150)

struct zone_reading {
	struct signed_number temperature;
	struct {
		struct signed_number temperature;
		char type[16];
	} trips[TRIPS_MAX];
	struct {
		const struct clock *clock; /* the child's addresses are the parent's too */
		struct number trip;
	} bindings[BINDINGS_MAX];
};

_Static_assert(sizeof(struct zone_reading) <= PIPE_BUF, "it must arrive whole");

static const char *after(const char *text, const char *prefix)
{
	return strncmp(text, prefix, strlen(prefix)) ? NULL : text + strlen(prefix);
}

static const struct clock *policy_of_cpu(const struct model *model, const char *cpu)
{
	char path[PATH_MAX], target[PATH_MAX] = "";
	const char *slash;

	snprintf(path, sizeof(path), "/sys/devices/system/cpu/%s/cpufreq", cpu);
	slash = readlink(path, target, sizeof(target) - 1) > 0 ? strrchr(target, '/') : NULL;
	return slash ? model_clock(model, "cpufreq", slash + 1) : NULL;
}

/* A cooling device has a state for each rate. NULL unless just one clock fits. */
static const struct clock *only_clock_with(const struct model *model, const char *source,
					   struct number max_state)
{
	const struct clock *found = NULL;

	foreach(const struct clock *, clock, &model->clocks) {
		if (strcmp(clock->source, source) != 0 || clock->rates.count != max_state.value + 1)
			continue;
		if (found)
			return NULL;
		found = clock;
	}
	return found;
}

static const struct clock *cooled_clock(struct model *model, int device)
{
	const char *type = sysfs_name(&model->pool, device, "type"), *rest;

	if (!type)
		return NULL;
	if ((rest = after(type, "cpufreq-")))
		return policy_of_cpu(model, rest);
	if ((rest = after(type, "devfreq-")))
		return model_clock(model, "devfreq", rest);
	/* Linux 5.10 names them by a serial number. */
	if (after(type, "thermal-cpufreq-"))
		return only_clock_with(model, "cpufreq", sysfs_number(device, "max_state", 1));
	if (after(type, "thermal-devfreq-"))
		return only_clock_with(model, "devfreq", sysfs_number(device, "max_state", 1));
	return NULL;
}

static struct signed_number read_temperature(int folder, const char *file)
{
	struct signed_number temperature = sysfs_signed(folder, file);

	temperature.known &= temperature.value >= ABSOLUTE_ZERO;
	return temperature;
}

static void read_zone(const struct sysfs_device *zone, void *result, void *model)
{
	const int folder = sysfs_open(AT_FDCWD, CLASS "/%s", zone->folder);
	struct zone_reading *reading = result;
	char file[32], type[SYSFS_TEXT_SIZE];
	int device;

	reading->temperature = read_temperature(folder, "temp");
	for (unsigned int i = 0; i < TRIPS_MAX; i++) {
		snprintf(file, sizeof(file), "trip_point_%u_type", i);
		if (!sysfs_read(folder, file, type))
			break;
		snprintf(reading->trips[i].type, sizeof(reading->trips[i].type), "%.15s", type);
		snprintf(file, sizeof(file), "trip_point_%u_temp", i);
		reading->trips[i].temperature = read_temperature(folder, file);
	}
	/* A cooling device that has left leaves a gap in the numbers. */
	for (unsigned int i = 0, gap = 0; i < BINDINGS_MAX && gap < 8; i++) {
		device = sysfs_open(folder, "cdev%u", i);
		gap = device < 0 ? gap + 1 : 0;
		if (gap)
			continue;
		snprintf(file, sizeof(file), "cdev%u_trip_point", i);
		reading->bindings[i].clock = cooled_clock(model, device);
		reading->bindings[i].trip = sysfs_number(folder, file, 1);
		sysfs_close(device);
	}
	sysfs_close(folder);
}

static void add_cooling(struct model *model, struct zone *zone, const struct clock *clock,
			struct signed_number trip)
{
	const struct cooling key = { .source = clock->source, .clock = clock->name };
	struct cooling *cooling = object_find(&cooling_kind, zone, &key);

	if (!cooling)
		cooling = model_add(model, &cooling_kind, zone, &key);
	if (cooling && (!cooling->trip.known || trip.value < cooling->trip.value))
		cooling->trip = trip;
}

static void take_zone(const struct sysfs_device *device, const void *result, void *context)
{
	const struct zone_reading *reading = result;
	struct model *model = context;
	struct zone *zone = object_find(&zone_kind, model, &(struct zone){ .name = device->name });

	if (!zone)
		return;
	zone->temperature = reading->temperature;
	for (unsigned int i = 0; i < TRIPS_MAX; i++) {
		struct trip *trip;

		if (!reading->trips[i].temperature.known)
			continue;
		trip = model_add(model, &trip_kind, zone, &(struct trip){ .id = i });
		trip->type = model_name(model, reading->trips[i].type);
		trip->temperature = reading->trips[i].temperature;
	}
	for (unsigned int i = 0; i < BINDINGS_MAX; i++) {
		const struct number trip = reading->bindings[i].trip;

		if (reading->bindings[i].clock && trip.known && trip.value < TRIPS_MAX &&
		    reading->trips[trip.value].temperature.known)
			add_cooling(model, zone, reading->bindings[i].clock,
				    reading->trips[trip.value].temperature);
	}
}

void collect_zones(struct model *model)
{
	const int class = sysfs_open(AT_FDCWD, CLASS);
	const struct set devices = sysfs_devices(&model->pool, class, "thermal_zone", "type");

	sysfs_close(class);
	/* A zone that doesn't answer is still listed, with no temperature. */
	foreach(const struct sysfs_device *, device, &devices)
		model_add(model, &zone_kind, model, &(struct zone){ .name = device->name });
	sensors_read(&(struct sensor_job){ .devices = &devices,
					   .result_size = sizeof(struct zone_reading),
					   .read = read_zone,
					   .take = take_zone,
					   .context = model });
}
