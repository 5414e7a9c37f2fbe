// SPDX-License-Identifier: GPL-2.0-only
#include "subjects/thermal.h"

#include <fcntl.h>
#include <fnmatch.h>
#include <limits.h>
#include <stdio.h>

#include "context/context.h"
#include "figures/promql.h"
#include "output/tables.h"

#define CLASS "/sys/class/thermal"
#define TRIPS_MAX 32
#define BINDINGS_MAX 64
/*
 * No board works outside this range. Sensors that are off answer -127, -256, -273 or 255 C, and
 * the kernel marks an unused trip point with -274 C.
 */
#define COLDEST (-100000)

/* Even a trip point may wait for the lock that a slow sensor holds, so the child reads it all. */
struct zone_reading {
	struct signed_number temperature;
	bool is_off;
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

static const struct clock *policy_of_cpu(struct model *model, const char *cpu)
{
	const char *policy = sysfs_link(
		&model->pool, pool_join(&model->pool, "/sys/devices/system/cpu/", cpu, "/cpufreq"));

	return policy ? model_clock(model, "cpufreq", policy) : NULL;
}

/* A cooling device has a state for each rate. NULL unless just one clock fits. */
static const struct clock *only_clock_with(const struct model *model, const char *source,
					   struct number max_state)
{
	const struct clock *found = NULL;

	foreach(const struct clock *, clock, objects_of(clock, model)) {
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

static bool is_possible(struct signed_number temperature)
{
	return temperature.value >= COLDEST && temperature.value <= SOCSTAT_HOTTEST_MILLIDEGREES;
}

static void forget_impossible(struct zone *zone)
{
	zone->peak.known &= is_possible(zone->peak);
	if (zone->temperature.known && !is_possible(zone->temperature)) {
		zone->temperature.known = false;
		zone->off = known(1);
	}
}

/* Earlier releases saved such values. */
static void settle_zones(struct model *model)
{
	foreach(struct zone *, zone, objects_of(zone, model))
		forget_impossible(zone);
}

static void read_zone(const struct sysfs_device *zone, void *result, void *model)
{
	const int folder = sysfs_open(AT_FDCWD, CLASS "/%s", zone->folder);
	struct zone_reading *reading = result;
	char file[32], type[SYSFS_TEXT_SIZE];
	int device;

	reading->temperature = sysfs_signed(folder, "temp");
	reading->is_off = !reading->temperature.known && sysfs_read(folder, "mode", type) &&
			  !strcmp(type, "disabled");
	for (unsigned int i = 0; i < TRIPS_MAX; i++) {
		snprintf(file, sizeof(file), "trip_point_%u_type", i);
		if (!sysfs_read(folder, file, type))
			break;
		snprintf(reading->trips[i].type, sizeof(reading->trips[i].type), "%.15s", type);
		snprintf(file, sizeof(file), "trip_point_%u_temp", i);
		reading->trips[i].temperature = sysfs_signed(folder, file);
		reading->trips[i].temperature.known &=
			reading->trips[i].temperature.value >= COLDEST;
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
	struct zone *zone = find_object(zone, model, .name = device->name);

	if (!zone)
		return;
	zone->temperature = reading->temperature;
	if (reading->is_off)
		zone->off = known(1);
	forget_impossible(zone);
	for (unsigned int i = 0; i < TRIPS_MAX; i++) {
		struct trip *trip;

		if (!reading->trips[i].temperature.known)
			continue;
		trip = add_object(trip, model, zone, .id = i);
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

/* Qualcomm's Android kernels also make zones of the battery's voltage, current and charge. */
static bool is_thermometer(const char *name)
{
	static const char *const others[] = { "*[iv]bat-lvl*", "*bcl-lvl*", "vbat", "socd" };

	for (size_t i = 0; i < COUNT_OF(others); i++)
		if (!fnmatch(others[i], name, 0))
			return false;
	return true;
}

static void collect_zones(struct model *model)
{
	const int class = sysfs_open(AT_FDCWD, CLASS);
	const struct sysfs_devices all = sysfs_devices(&model->pool, class, "thermal_zone", "type");
	struct sysfs_devices devices = { 0 };

	sysfs_close(class);
	foreach(struct sysfs_device *, device, &all)
		if (is_thermometer(device->name))
			set_append(&model->pool, &devices, device);
	/* A zone that doesn't answer is still listed, with no temperature. */
	foreach(const struct sysfs_device *, device, &devices) {
		struct zone *zone = add_object(zone, model, model, .name = device->name);

		if (zone)
			zone->folder = device->folder;
	}
	sensors_read(&(struct sensor_job){ .devices = &devices,
					   .result_size = sizeof(struct zone_reading),
					   .read = read_zone,
					   .take = take_zone,
					   .context = model });
}

#define ZONE_ROW(...) FIELD_ROW(struct zone, __VA_ARGS__)
#define TRIP_ROW(...) FIELD_ROW(struct trip, __VA_ARGS__)
#define PEAK_ROW(...) FIELD_ROW(struct thermal_peak, __VA_ARGS__)
#define COOLING_ROW(...) FIELD_ROW(struct cooling, __VA_ARGS__)

static const struct field zone_fields[] = { ZONE_FIELDS(ZONE_ROW) };
static const struct field trip_fields[] = { TRIP_FIELDS(TRIP_ROW) };
static const struct field cooling_fields[] = { COOLING_FIELDS(COOLING_ROW) };
static const struct field peak_fields[] = { SOCSTAT_THERMAL_PEAK_FIELDS(PEAK_ROW) };

struct signed_number zone_peak_since(const struct model *model, const void *object, uint64_t ns)
{
	const struct zone *zone = object;

	for (uint64_t rank = 0; zone->folder; rank++) {
		const struct thermal_peak *peak =
			find_object(thermal_peak, model, .folder = zone->folder, .rank = rank);

		if (!peak)
			break;
		if (peak->at_ns.value > ns)
			return (struct signed_number){ .value = (int64_t)peak->millidegrees.value,
						       .known = true };
	}
	return (struct signed_number){ 0 };
}

static const struct peak_members zone_peak = {
	offsetof(struct zone, temperature),
	offsetof(struct zone, off),
	offsetof(struct zone, peak),
	offsetof(struct zone, observed_ns),
	zone_peak_since,
};

const struct kind zone_kind = {
	KIND_FIELDS(struct zone, zone_fields),
	.parent = &model_kind,
	KIND_CHILDREN(&trip_kind, &cooling_kind),
	.limit = 256,
	.transient = true,
	.peak = &zone_peak,
	.read_sensors = collect_zones,
	.settle = settle_zones,
};

const struct kind thermal_peak_kind = {
	KIND_FIELDS(struct thermal_peak, peak_fields),
	.parent = &model_kind,
	.limit = MODEL_ITEMS_MAX,
	.transient = true,
};

const struct kind trip_kind = {
	KIND_FIELDS(struct trip, trip_fields),
	KIND_PARENT(&zone_kind, struct zone, trips),
	.limit = MODEL_ITEMS_MAX,
	.transient = true,
};

const struct kind cooling_kind = {
	KIND_FIELDS(struct cooling, cooling_fields),
	KIND_PARENT(&zone_kind, struct zone, coolings),
	.limit = MODEL_ITEMS_MAX,
	.transient = true,
};

/* At the end of the window; the kernel keeps no total of it. */
static double temperature(struct result *result)
{
	const struct zone *zone = result->subject->object;

	return as_celsius(zone->temperature);
}

static double peak_temperature(struct result *result)
{
	const struct zone *zone = result->subject->object;

	return as_celsius(zone->peak);
}

/* clang-format off */
static const struct {
	struct figure temperature, peak;
} zone_figures = {
	.temperature = {
		"temperature", temperature, PROMQL("socstat_thermal_temperature_celsius"),
		.unit = UNIT_CELSIUS, .flags = FIGURE_MAIN },
	.peak = {
		"peak temperature", peak_temperature,
		PROMQL("max_over_time(socstat_thermal_temperature_celsius[5m])"),
		.peak_of = &zone_figures.temperature, .unit = UNIT_CELSIUS, .flags = FIGURE_MAIN },
};
/* clang-format on */

static struct coverage zone_coverage(const struct result *result)
{
	const struct zone *zone = result->subject->object;
	struct coverage coverage = COVERS_ALL;

	/* A single reading has no time observed, and is judged as it is. */
	if (zone->observed_ns.known)
		coverage = coverage_of(result->subject->model, as_double(zone->observed_ns),
				       "its sensor was not read, or gave no answer");
	coverage.is_off = zone->off.value && isnan(result->value) && coverage_is_enough(coverage);
	return coverage;
}

static void add_zone(struct screen *screen, const struct subject *subject)
{
	const struct zone *zone = subject->object;

	tables_add_name(screen, subject);
	screen_add(
		screen, INK_PLAIN, "%s",
		format_value(figure_value(subject, &zone_figures.temperature), UNIT_CELSIUS).text);
	foreach(const struct cooling *, cooling, &zone->coolings)
		screen_add(screen, INK_PLAIN, "; caps %s/%s from %s", cooling->source,
			   cooling->clock,
			   format_value(as_celsius(cooling->trip), UNIT_CELSIUS).text);
	screen_add(screen, INK_PLAIN, "\n");
}

static void add_temperatures(struct view *view)
{
	const struct model *model = view->model;
	struct screen *screen = view->screen;

	if (!objects_of(zone, model)->count)
		return;
	screen_add(screen, INK_PLAIN, "\n");
	foreach(const struct zone *, zone, objects_of(zone, model))
		top_add_reading(screen, zone->name,
				format_value(as_celsius(zone->temperature), UNIT_CELSIUS).text);
	screen_add(screen, INK_PLAIN, "\n");
}

static const struct drawing drawing = { .line = add_zone, .top = add_temperatures };

const struct subject_type zone_subjects = {
	.name = "zone",
	TYPE_FIGURES(zone_figures),
	.kind = &zone_kind,
	.group = "thermal",
	.coverage = zone_coverage,
	.drawing = &drawing,
};
