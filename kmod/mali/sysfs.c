// SPDX-License-Identifier: GPL-2.0-only
/* /sys/kernel/socstat/gpu/maliN */
#include <linux/slab.h>
#include <linux/sysfs.h>

#include "core/access.h"
#include "socstat/escape.h"
#include "mali/gpu.h"
#include "mali/views.h"

/* A folder's files are numbered: first the totals, by their index, then these. */
enum {
	FILE_MODEL = SOCSTAT_MALI_TOTAL_COUNT,
	FILE_CORES,
	FILE_L2_SLICES,
	FILE_BUS_BYTES,
	FILE_DEVICE_NAME,
	FILE_VIA,
	FILE_COUNT
};

static const char *const total_names[SOCSTAT_MALI_FIRST_PORTABLE] = {
	[SOCSTAT_MALI_SAMPLES] = "samples",
	[SOCSTAT_MALI_SAMPLED_NS] = "sampled_ns",
	[SOCSTAT_MALI_LAST_SAMPLE_NS] = "last_sample_ns",
	[SOCSTAT_MALI_ERRORS] = "errors",
	[SOCSTAT_MALI_SATURATED] = "saturated",
};

static const char *const description_names[FILE_COUNT - FILE_MODEL] = {
	"model", "cores", "l2_slices", "bus_bytes", "device_name", "via",
};

struct folder {
	struct kobject kobj;
	struct socstat_mali_gpu *gpu;
	struct attribute files[FILE_COUNT];
	struct attribute *top_files[FILE_COUNT - SOCSTAT_MALI_MAX_RAW + 1];
	struct attribute *raw_files[SOCSTAT_MALI_MAX_RAW + 1];
	struct attribute_group top, raw;
};

static struct kobject *gpu_root;
/* The accumulator publishes one GPU at a time. */
static struct folder *folders[SOCSTAT_MALI_MAX_GPUS];

static struct folder *to_folder(struct kobject *kobj)
{
	return container_of(kobj, struct folder, kobj);
}

static ssize_t show(struct kobject *kobj, struct attribute *attr, char *page)
{
	char device[SOCSTAT_ESCAPED_SIZE(SOCSTAT_MALI_DEVICE_SIZE)];
	struct folder *folder = to_folder(kobj);
	struct socstat_mali_gpu *gpu = folder->gpu;
	unsigned int file = attr - folder->files;
	u64 total;

	switch (file) {
	case FILE_MODEL:
		return sysfs_emit(page, "%s\n", gpu->map.product->model);
	case FILE_CORES:
		return sysfs_emit(page, "%u\n", socstat_mali_describe(gpu).cores);
	case FILE_L2_SLICES:
		return sysfs_emit(page, "%u\n", socstat_mali_describe(gpu).l2_slices);
	case FILE_BUS_BYTES:
		return sysfs_emit(page, "%u\n", socstat_mali_describe(gpu).bus_bytes);
	case FILE_DEVICE_NAME:
		return sysfs_emit(page, "%s\n",
				  socstat_escape(device, sizeof(device), gpu->device));
	case FILE_VIA:
		return sysfs_emit(page, "%s\n", socstat_mali_describe(gpu).via);
	}

	socstat_mali_catch_up();
	socstat_mali_read(gpu, file, 1, &total);
	if (file == SOCSTAT_MALI_LAST_SAMPLE_NS && !total)
		return sysfs_emit(page, "-\n");
	return sysfs_emit(page, "%llu\n", total);
}

static umode_t is_visible(struct kobject *kobj, struct attribute *attr, int n)
{
	struct folder *folder = to_folder(kobj);
	unsigned int bus_bytes = socstat_mali_describe(folder->gpu).bus_bytes;
	unsigned int file = attr - folder->files;

	if (file == FILE_BUS_BYTES && !bus_bytes)
		return 0;
	if (file >= SOCSTAT_MALI_FIRST_PORTABLE && file < SOCSTAT_MALI_FIRST_RAW &&
	    !socstat_mali_map_has(&folder->gpu->map,
				  file - SOCSTAT_MALI_FIRST_PORTABLE, bus_bytes))
		return 0;
	return attr->mode;
}

static void release(struct kobject *kobj)
{
	kfree(to_folder(kobj));
}

static const struct sysfs_ops folder_ops = { .show = show };

static socstat_kobj_type folder_type = {
	.release = release,
	.sysfs_ops = &folder_ops,
	.get_ownership = socstat_counter_ownership,
};

static struct attribute *name_file(struct folder *folder, unsigned int file,
				   const char *name)
{
	struct attribute *attr = &folder->files[file];

	sysfs_attr_init(attr);
	attr->name = name;
	attr->mode = file < FILE_MODEL ? SOCSTAT_COUNTER_MODE : 0444;
	return attr;
}

static void list_files(struct folder *folder)
{
	const struct socstat_mali_counter_map *map = &folder->gpu->map;
	struct attribute **top = folder->top_files;
	unsigned int i;

	for (i = 0; i < ARRAY_SIZE(total_names); i++)
		*top++ = name_file(folder, i, total_names[i]);
	for (i = 0; i < SOCSTAT_MALI_PORTABLE_COUNT; i++)
		*top++ = name_file(folder, SOCSTAT_MALI_FIRST_PORTABLE + i,
				   socstat_mali_portable_names[i]);
	for (i = 0; i < ARRAY_SIZE(description_names); i++)
		*top++ = name_file(folder, FILE_MODEL + i, description_names[i]);
	for (i = 0; i < map->raw_count; i++)
		folder->raw_files[i] = name_file(folder, SOCSTAT_MALI_FIRST_RAW + i,
						 map->raw[i]->name);

	folder->top.attrs = folder->top_files;
	folder->top.is_visible = is_visible;
	folder->raw.name = "raw";
	folder->raw.attrs = folder->raw_files;
}

/* Deleting waits for reads in progress; the GPU may be freed after it. */
static void remove_folder(struct folder *folder)
{
	kobject_del(&folder->kobj);
	kobject_put(&folder->kobj);
}

int socstat_mali_sysfs_publish(struct socstat_mali_gpu *gpu)
{
	struct folder *folder = folders[gpu->number];
	int err;

	if (folder)
		return sysfs_update_group(&folder->kobj, &folder->top);

	folder = kzalloc(sizeof(*folder), GFP_KERNEL);
	if (!folder)
		return -ENOMEM;
	folder->gpu = gpu;
	list_files(folder);

	err = kobject_init_and_add(&folder->kobj, &folder_type, gpu_root, "%s",
				   gpu->name);
	if (err) {
		kobject_put(&folder->kobj);
		return err;
	}
	err = sysfs_create_group(&folder->kobj, &folder->raw);
	if (!err)
		err = sysfs_create_group(&folder->kobj, &folder->top);
	if (err) {
		remove_folder(folder);
		return err;
	}
	folders[gpu->number] = folder;
	return 0;
}

int socstat_mali_sysfs_init(struct kobject *root)
{
	gpu_root = kobject_create_and_add("gpu", root);
	return gpu_root ? 0 : -ENOMEM;
}

void socstat_mali_sysfs_exit(void)
{
	unsigned int number;

	for (number = 0; number < ARRAY_SIZE(folders) && folders[number]; number++)
		remove_folder(folders[number]);
	kobject_put(gpu_root);
}
