// SPDX-License-Identifier: GPL-2.0-only
/* A device bound to a driver with panthor's name, which is all that socstat sees. */
#include <linux/module.h>
#include <linux/platform_device.h>

static struct platform_driver driver = { .driver.name = "panthor" };
static struct platform_device *device;

static int probe(struct platform_device *pdev)
{
	return 0;
}

static int __init board_panthor_init(void)
{
	device = platform_create_bundle(&driver, probe, NULL, 0, NULL, 0);
	return PTR_ERR_OR_ZERO(device);
}

static void __exit board_panthor_exit(void)
{
	platform_device_unregister(device);
	platform_driver_unregister(&driver);
}

module_init(board_panthor_init);
module_exit(board_panthor_exit);

MODULE_DESCRIPTION("A stand-in for panthor");
MODULE_LICENSE("GPL");
