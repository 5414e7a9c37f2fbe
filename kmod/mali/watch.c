// SPDX-License-Identifier: GPL-2.0-only
#include <linux/platform_device.h>
#include <linux/string.h>

#include "mali/watch.h"

static bool is_watched(struct socstat_driver_watch *watch, struct device *dev)
{
	return dev->driver && !strcmp(dev->driver->name, watch->driver);
}

static int notify(struct notifier_block *notifier, unsigned long action, void *dev)
{
	struct socstat_driver_watch *watch =
		container_of(notifier, struct socstat_driver_watch, notifier);

	if (action == BUS_NOTIFY_BOUND_DRIVER && is_watched(watch, dev))
		watch->bound(dev);
	else if (action == BUS_NOTIFY_UNBIND_DRIVER && is_watched(watch, dev))
		watch->unbinding(dev);
	return NOTIFY_DONE;
}

static int visit(struct device *dev, void *data)
{
	struct socstat_driver_watch *watch = data;

	/* Probing holds this lock, so a driver seen under it has finished. */
	device_lock(dev);
	if (is_watched(watch, dev))
		watch->bound(dev);
	device_unlock(dev);
	return 0;
}

int socstat_watch_start(struct socstat_driver_watch *watch)
{
	int err;

	watch->notifier.notifier_call = notify;
	err = bus_register_notifier(&platform_bus_type, &watch->notifier);
	if (!err)
		bus_for_each_dev(&platform_bus_type, NULL, watch, visit);
	return err;
}

void socstat_watch_stop(struct socstat_driver_watch *watch)
{
	bus_unregister_notifier(&platform_bus_type, &watch->notifier);
}
