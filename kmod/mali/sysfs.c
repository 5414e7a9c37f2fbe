// SPDX-License-Identifier: GPL-2.0-only
#include <linux/slab.h>

#include "core/object.h"
#include "mali/kinds.h"
#include "mali/sysfs.h"

struct folder {
	struct socstat_object *top; /* maliN */
	struct socstat_object *raw; /* maliN/raw */
	struct socstat_kind *raw_kind;
};

static struct kobject *gpu_kobj;
static struct folder folders[SOCSTAT_MALI_MAX_GPUS];

static void remove_folder(struct folder *folder)
{
	socstat_object_remove(folder->raw);
	socstat_object_remove(folder->top);
	kfree(folder->raw_kind);
	*folder = (struct folder){};
}

static int create_folder(struct folder *folder, struct socstat_mali_gpu *gpu)
{
	folder->raw_kind = socstat_mali_raw_kind(gpu);
	folder->top = socstat_object_create(&socstat_mali_gpu_kind, gpu, gpu_kobj, gpu->name);
	if (!folder->raw_kind || !folder->top)
		return -ENOMEM;
	folder->raw = socstat_object_create(folder->raw_kind, gpu, &folder->top->kobj, "raw");
	if (!folder->raw)
		return -ENOMEM;
	return socstat_object_update(folder->raw) ?: socstat_object_update(folder->top);
}

int socstat_mali_sysfs_publish(struct socstat_mali_gpu *gpu)
{
	struct folder *folder = &folders[gpu->number];
	int err;

	if (folder->top)
		return socstat_object_update(folder->top);

	/* The caller frees a new GPU if this fails, so no file may remain. */
	err = create_folder(folder, gpu);
	if (err)
		remove_folder(folder);
	return err;
}

int socstat_mali_sysfs_init(struct kobject *root)
{
	gpu_kobj = kobject_create_and_add("gpu", root);
	return gpu_kobj ? 0 : -ENOMEM;
}

void socstat_mali_sysfs_exit(void)
{
	unsigned int number;

	for (number = 0; number < ARRAY_SIZE(folders); number++)
		remove_folder(&folders[number]);
	kobject_put(gpu_kobj);
}
