// SPDX-License-Identifier: GPL-2.0-only
/*
 * A stand-in for the driver that the parameter "driver" names, with its rings' names and limits.
 * Its devices are DRIVER.0 and so on.
 *
 *   run RING USER MS    submit a job. RING counts from 0 in the table, and USER is 0 or 1
 */
#include <linux/platform_device.h>

#include "board_command.h"
#include "board_scheduler.h"

static char *driver = "rocket";
module_param(driver, charp, 0444);

#ifdef BOARD_HAS_SCHEDULER

#define RINGS 3

static const struct model {
	const char *driver;
	u32 limit;
	long timeout;
	unsigned int cores; /* each is a device, with one ring of the device's name; or else */
	const char *rings[RINGS];
} models[] = {
	{ "rocket", 1, HZ / 2, 3 },
	{ "ethosu", 1, HZ / 2, 1 },
	{ "etnaviv", 4, HZ / 2, 2 },
	{ "v3d", 1, HZ / 2, .rings = { "v3d_bin", "v3d_render", "v3d_cpu" } },
	{ "lima", 1, 10 * HZ, .rings = { "gp", "pp" } },
	{ "msm", 8, MAX_SCHEDULE_TIMEOUT, .rings = { "ring0", "ring1", "msm-vm-bind" } },
};

static struct platform_driver platform_driver;
static struct platform_device *devices[RINGS];
static struct ring rings[RINGS];
static struct dentry *command_file;

static int board_command(int argc, char **argv)
{
	unsigned int ring, user, ms;

	if (argc != 4 || kstrtouint(argv[1], 10, &ring) || kstrtouint(argv[2], 10, &user) ||
	    kstrtouint(argv[3], 10, &ms) || ring >= RINGS || !rings[ring].exists || user > 1)
		return -EINVAL;
	dma_fence_put(submit(&rings[ring], user, ms));
	return 0;
}

static void remove_all(void)
{
	unsigned int i;

	debugfs_remove(command_file);
	for (i = 0; i < RINGS; i++)
		destroy_ring(&rings[i]);
	destroy_hardware();
	for (i = 0; i < RINGS; i++)
		platform_device_unregister(devices[i]);
	platform_driver_unregister(&platform_driver);
}

static int add_all(const struct model *model)
{
	unsigned int i;
	int err = 0;

	for (i = 0; i < RINGS && !err && (i < model->cores || model->rings[i]); i++) {
		struct device *dev;

		if (model->cores || !i)
			devices[i] = platform_device_register_simple(model->driver, i, NULL, 0);
		if (IS_ERR(devices[i]))
			return PTR_ERR(devices[i]);
		dev = &devices[model->cores ? i : 0]->dev;
		rings[i].name = model->rings[i] ?: dev_name(dev);
		err = create_ring(&rings[i], dev, model->limit, model->timeout);
	}
	return err;
}

static int __init board_engine_init(void)
{
	const struct model *model = models;
	int err;

	while (strcmp(model->driver, driver))
		if (++model == models + ARRAY_SIZE(models))
			return -EINVAL;
	hardware = alloc_workqueue(KBUILD_MODNAME, WQ_UNBOUND, 0);
	if (!hardware)
		return -ENOMEM;
	platform_driver.driver.name = model->driver;
	err = platform_driver_register(&platform_driver);
	if (err) {
		destroy_hardware();
		return err;
	}
	command_file = board_command_file();
	err = add_all(model);
	if (err)
		remove_all();
	return err;
}

module_init(board_engine_init);
module_exit(remove_all);

#else

static int board_command(int argc, char **argv)
{
	return -EOPNOTSUPP;
}

#endif

MODULE_DESCRIPTION("Stand-ins for drivers on the GPU scheduler");
MODULE_LICENSE("GPL");
