/* SPDX-License-Identifier: GPL-2.0-only */
/* On x86-64 there is no board.dts, and the modules make up for it. */
#ifndef BOARD_PLATFORM_H
#define BOARD_PLATFORM_H

#include <linux/module.h>
#include <linux/platform_device.h>

static inline int board_platform_register(struct platform_driver *driver,
					  struct platform_device **device)
{
	int err = platform_driver_register(driver);

	if (err || IS_ENABLED(CONFIG_OF))
		return err;
	*device = platform_device_register_simple(driver->driver.name, PLATFORM_DEVID_NONE,
						  NULL, 0);
	if (IS_ERR(*device))
		platform_driver_unregister(driver);
	return PTR_ERR_OR_ZERO(*device);
}

static inline void board_platform_unregister(struct platform_driver *driver,
					     struct platform_device **device)
{
	platform_device_unregister(*device);
	platform_driver_unregister(driver);
}

/* As module_platform_driver(), with a device of the driver's name where no tree has one. */
#define board_platform_driver(driver)				\
	static struct platform_device *board_device;		\
	module_driver(driver, board_platform_register, board_platform_unregister, &board_device)

#endif
