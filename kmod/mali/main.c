// SPDX-License-Identifier: GPL-2.0-only
#include <linux/kernel.h>

#include "core/accumulator.h"
#include "mali/gpu.h"
#include "mali/views.h"

/* The feed is last, so that it never gets a GPU that the kernel can count. */
static const struct socstat_mali_source *const sources[] = {
	&socstat_mali_panfrost,
	&socstat_mali_panthor,
	&socstat_mali_kbase,
	&socstat_mali_feed,
};

static void stop(unsigned int started)
{
	while (started--)
		sources[started]->exit();
	socstat_mali_sysfs_exit();
	socstat_mali_gpus_exit();
}

void socstat_mali_catch_up(void)
{
	unsigned int i;

	for (i = 0; i < ARRAY_SIZE(sources); i++)
		if (sources[i]->catch_up)
			sources[i]->catch_up();
}

static int mali_init(struct kobject *root)
{
	unsigned int i;
	int err;

	err = socstat_mali_sysfs_init(root);
	if (err)
		return err;
	socstat_mali_gpus_init(socstat_mali_sysfs_publish);

	for (i = 0; i < ARRAY_SIZE(sources); i++) {
		err = sources[i]->init();
		if (err) {
			stop(i);
			return err;
		}
	}
	return 0;
}

static void mali_exit(void)
{
	stop(ARRAY_SIZE(sources));
}

const struct socstat_accumulator socstat_mali = {
	.init = mali_init,
	.exit = mali_exit,
	.snapshot = socstat_mali_snapshot,
};
