// SPDX-License-Identifier: GPL-2.0-only
/* Starts and stops the table of GPUs, its sysfs folders and its sources. */
#include <linux/kernel.h>

#include "core/accumulator.h"
#include "mali/dump_queue.h"
#include "mali/kinds.h"
#include "mali/sysfs.h"

/* The feed starts last, so that it never gets a GPU that the kernel can count. */
static struct socstat_source *const sources[] = {
	&socstat_panfrost_source,
	&socstat_panthor_source,
	&socstat_jobs_source,
	&socstat_kbase_source,
	&socstat_feed_source,
};

static int mali_init(struct kobject *root)
{
	int err;

	err = socstat_mali_sysfs_init(root);
	if (err)
		return err;
	socstat_dump_queues_init();
	socstat_mali_gpus_init(socstat_mali_sysfs_publish);
	return 0;
}

static void mali_exit(void)
{
	struct socstat_mali_gpu *gpu;
	unsigned int number;

	socstat_mali_sysfs_exit();
	socstat_dump_queues_exit();
	for (number = 0; (gpu = socstat_mali_gpu_at(number)); number++)
		socstat_busy_exit(&gpu->busy);
	socstat_mali_gpus_exit();
}

const struct socstat_accumulator socstat_mali_accumulator = {
	SOCSTAT_SOURCES(sources),
	.init = mali_init,
	.exit = mali_exit,
	.snapshot = socstat_mali_snapshot,
};
