/* SPDX-License-Identifier: GPL-2.0-only */
/* Follows a platform driver's devices, whether it loads before or after this module. */
#ifndef SOCSTAT_MALI_WATCH_H
#define SOCSTAT_MALI_WATCH_H

#include <linux/notifier.h>

struct device;

/**
 * struct socstat_driver_watch - called back with the device's lock held
 * @driver: the driver's name
 * @bound: it has probed the device. May come twice as the watch starts
 * @unbinding: it is about to release a device, perhaps one that @bound never saw
 * @notifier: private
 */
struct socstat_driver_watch {
	const char *driver;
	void (*bound)(struct device *dev);
	void (*unbinding)(struct device *dev);
	struct notifier_block notifier;
};

int socstat_watch_start(struct socstat_driver_watch *watch);
/* No callback runs after this, and none is made for devices still bound. */
void socstat_watch_stop(struct socstat_driver_watch *watch);

#endif
