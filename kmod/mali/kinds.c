// SPDX-License-Identifier: GPL-2.0-only
#include <linux/slab.h>

#include "core/object.h"
#include "engine/jobs.h"
#include "mali/dump_queue.h"
#include "mali/kinds.h"
#include "socstat/escape.h"
#include "socstat/gpu_fields.h"

struct gpu_reading {
	SOCSTAT_GPU_FIELDS(SOCSTAT_FIELD_MEMBER)
	u64 totals[SOCSTAT_MALI_TOTAL_COUNT];
	struct socstat_busy_totals busy;
	char escaped_device[SOCSTAT_ESCAPED_SIZE(SOCSTAT_MALI_DEVICE_SIZE)];
};

struct portable_reading {
	SOCSTAT_GPU_COUNTER_FIELDS(SOCSTAT_FIELD_MEMBER)
};

struct raw_reading {
	SOCSTAT_GPU_RAW_FIELDS(SOCSTAT_FIELD_MEMBER)
};

struct rate_reading {
	SOCSTAT_GPU_RATE_FIELDS(SOCSTAT_FIELD_MEMBER)
};

static void update_totals(void)
{
	socstat_kbase_update_totals();
	socstat_dump_queues_drain();
}

static void read_samples(struct socstat_mali_gpu *gpu, struct gpu_reading *reading)
{
	u64 *totals = reading->totals;

	socstat_mali_read(gpu, 0, ARRAY_SIZE(reading->totals), totals);
	reading->samples = socstat_known(totals[SOCSTAT_MALI_SAMPLES]);
	reading->sampled_ns = socstat_known(totals[SOCSTAT_MALI_SAMPLED_NS]);
	reading->last_sample_ns = socstat_known_if(totals[SOCSTAT_MALI_SAMPLES],
						   totals[SOCSTAT_MALI_LAST_SAMPLE_NS]);
	reading->errors = socstat_known(totals[SOCSTAT_MALI_ERRORS]);
	reading->saturated = socstat_known(totals[SOCSTAT_MALI_SATURATED]);
}

static void read_busy(struct socstat_mali_gpu *gpu, struct gpu_reading *reading)
{
	const struct socstat_busy_totals *busy = &reading->busy;

	socstat_kbase_update_busy();
	socstat_jobs_check();
	socstat_busy_read(&gpu->busy, &reading->busy);
	reading->busy_definition = busy->definition;
	reading->busy_observed_ns = socstat_known_if(busy->definition, busy->observed_ns);
	reading->busy_ns = socstat_known_if(busy->definition, busy->busy_ns);
	reading->full_load_ns = socstat_known_if(busy->has_full_load, busy->full_load_ns);
}

static void gpu_read(void *data, void *result)
{
	struct socstat_mali_gpu *gpu = data;
	struct socstat_mali_description description = socstat_mali_describe(gpu);
	struct gpu_reading *reading = result;

	reading->name = gpu->name;
	reading->model = gpu->model;
	reading->cores = socstat_known_if(description.cores, description.cores);
	reading->l2_slices = socstat_known_if(description.l2_slices, description.l2_slices);
	reading->bus_bytes = socstat_known_if(description.bus_bytes, description.bus_bytes);
	reading->via = description.via;
	reading->device_name = socstat_escape(reading->escaped_device,
					      sizeof(reading->escaped_device), gpu->device);
	if (gpu->map.product)
		read_samples(gpu, reading);
	read_busy(gpu, reading);
}

static ssize_t show_rates(struct socstat_object *object, const struct socstat_field *file,
			  char *page)
{
	struct gpu_reading *reading = socstat_object_read(object);
	unsigned int i;
	int length = 0;

	if (!reading)
		return -ENOMEM;
	for (i = 0; i < reading->busy.rate_count; i++)
		length += sysfs_emit_at(page, length, "%llu %llu\n", reading->busy.rates[i].rate,
					reading->busy.rates[i].ns);
	kfree(reading);
	return length ?: -ENODATA;
}

/* A counter's file copies only its own total, since a script may read hundreds in a row. */
static ssize_t show_total(struct socstat_object *object, unsigned int index, char *page)
{
	u64 samples, total;

	/* Before the first dump, zero would say that the GPU did nothing. */
	socstat_mali_read(object->data, SOCSTAT_MALI_SAMPLES, 1, &samples);
	if (!samples)
		return -ENODATA;
	socstat_mali_read(object->data, index, 1, &total);
	return sysfs_emit(page, "%llu\n", total);
}

static ssize_t show_portable(struct socstat_object *object, const struct socstat_field *file,
			     char *page)
{
	return show_total(object, SOCSTAT_MALI_FIRST_PORTABLE + (file - object->kind->files), page);
}

static ssize_t show_raw(struct socstat_object *object, const struct socstat_field *file, char *page)
{
	return show_total(object, SOCSTAT_MALI_FIRST_RAW + (file - object->kind->files), page);
}

#define GPU(...) SOCSTAT_FIELD(struct gpu_reading, socstat_field_show, __VA_ARGS__)
#define PORTABLE_FILE(id, name, ...) \
	[SOCSTAT_MALI_##id] = SOCSTAT_FILE(name, SOCSTAT_FIELD_RESTRICTED, show_portable),

static const struct socstat_field gpu_fields[] = { SOCSTAT_GPU_FIELDS(GPU) };

static const struct socstat_field gpu_files[] = {
	SOCSTAT_MALI_PORTABLE(PORTABLE_FILE)
	[SOCSTAT_MALI_PORTABLE_COUNT] = SOCSTAT_FILE("busy_residency_ns", 0, show_rates),
};

static bool gpu_has_file(void *data, const struct socstat_field *file)
{
	struct socstat_mali_gpu *gpu = data;
	unsigned int bus_bytes = socstat_mali_describe(gpu).bus_bytes;

	if (file->show == show_portable)
		return socstat_mali_map_has(&gpu->map, file - gpu_files, bus_bytes);
	if (file->flags & SOCSTAT_FIELD_RESTRICTED)
		return gpu->map.product;
	return bus_bytes || file->offset != offsetof(struct gpu_reading, bus_bytes);
}

const struct socstat_kind socstat_mali_gpu_kind = {
	SOCSTAT_KIND_FIELDS(gpu_fields),
	SOCSTAT_KIND_FILES(gpu_files),
	.reading_size = sizeof(struct gpu_reading),
	.read = gpu_read,
	.prepare = update_totals,
	.has_file = gpu_has_file,
	.restricted = true,
};

SOCSTAT_DEFINE_WRITER(portable, struct portable_reading, SOCSTAT_GPU_COUNTER_FIELDS)
SOCSTAT_DEFINE_WRITER(raw, struct raw_reading, SOCSTAT_GPU_RAW_FIELDS)
SOCSTAT_DEFINE_WRITER(rate, struct rate_reading, SOCSTAT_GPU_RATE_FIELDS)
SOCSTAT_DEFINE_WRITER(client, struct socstat_client_reading, SOCSTAT_GPU_CLIENT_FIELDS)

struct socstat_kind *socstat_mali_raw_kind(const struct socstat_mali_gpu *gpu)
{
	struct {
		struct socstat_kind kind; /* first, so that kfree() of it frees all */
		struct socstat_field files[];
	} *folder;
	unsigned int i;

	folder = kzalloc(struct_size(folder, files, gpu->map.raw_count), GFP_KERNEL);
	if (!folder)
		return NULL;
	for (i = 0; i < gpu->map.raw_count; i++) {
		folder->files[i] = (struct socstat_field)
			SOCSTAT_FILE(gpu->map.raw[i]->name, SOCSTAT_FIELD_RESTRICTED, show_raw);
		sysfs_attr_init(&folder->files[i].attr);
	}
	folder->kind.files = folder->files;
	folder->kind.file_count = gpu->map.raw_count;
	folder->kind.prepare = update_totals;
	folder->kind.restricted = true;
	return &folder->kind;
}

static void write_counters(const struct socstat_writer *writer,
			   const struct socstat_mali_counter_map *map,
			   const struct gpu_reading *gpu)
{
	struct portable_reading portable = {};
	struct raw_reading raw = {};
	unsigned int i;

	for (i = 0; i < SOCSTAT_MALI_PORTABLE_COUNT; i++) {
		if (!socstat_mali_map_has(map, i, gpu->bus_bytes.value))
			continue;
		portable.name = gpu_files[i].attr.name;
		portable.count = socstat_known_if(gpu->samples.value,
						  gpu->totals[SOCSTAT_MALI_FIRST_PORTABLE + i]);
		write_portable(writer, &portable);
	}
	for (i = 0; i < map->raw_count; i++) {
		raw.name = map->raw[i]->name;
		raw.count = socstat_known_if(gpu->samples.value,
					     gpu->totals[SOCSTAT_MALI_FIRST_RAW + i]);
		write_raw(writer, &raw);
	}
}

static void write_rates(const struct socstat_writer *writer, const struct gpu_reading *gpu)
{
	struct rate_reading rate = {};
	unsigned int i;

	for (i = 0; i < gpu->busy.rate_count; i++) {
		rate.rate = gpu->busy.rates[i].rate;
		rate.busy_residency_ns = socstat_known(gpu->busy.rates[i].ns);
		write_rate(writer, &rate);
	}
}

int socstat_mali_snapshot(struct socstat_writer *writer)
{
	struct socstat_writer counters;
	struct socstat_mali_gpu *gpu;
	struct gpu_reading *reading;
	unsigned int number;

	for (number = 0; (gpu = socstat_mali_gpu_at(number)); number++) {
		reading = kzalloc(sizeof(*reading), GFP_KERNEL);
		if (!reading)
			return -ENOMEM;
		gpu_read(gpu, reading);
		counters = socstat_write(writer, &socstat_mali_gpu_kind, reading);
		if (writer->counters)
			write_counters(&counters, &gpu->map, reading);
		write_rates(&counters, reading);
		kfree(reading);
		if (socstat_busy_write_clients(&gpu->busy, &counters, write_client))
			return -ENOMEM;
	}
	return 0;
}
