// SPDX-License-Identifier: GPL-2.0-only
/*
 * Finds the devfreq devices. The devfreq class is not exported, so we take it
 * from the first devfreq device that we see. That is a child of a platform
 * device, or the argument of the tracepoint.
 *
 * The class then tells us of each device that comes or goes. The GKI build
 * can't ask it to, and scans the class whenever there may be a new device.
 */
#include <linux/platform_device.h>
#include <linux/workqueue.h>

#include "clock/source.h"
#include "clock/sources/class_scan.h"
#include "clock/sources/devfreq_follower.h"
#include "clock/sources/devfreq_load.h"
#include "compat/devfreq.h"
#include "compat/gki.h"
#include "compat/trace_events.h"
#include "core/tracepoint.h"

#define SCANS_CLASS SOCSTAT_IS_GKI

static struct class_interface interface;
static bool traced, registered;
static int last_error;

static int add_device(SOCSTAT_CLASS_DEV)
{
	int err = socstat_devfreq_follow(container_of(dev, struct devfreq, dev));

	if (err)
		WRITE_ONCE(last_error, err);
	return err;
}

static void remove_device(SOCSTAT_CLASS_DEV)
{
	socstat_devfreq_unfollow(container_of(dev, struct devfreq, dev));
}

static void register_class_interface(struct work_struct *work)
{
	int err;

	if (registered && !SCANS_CLASS)
		return;
	interface.add_dev = add_device;
	interface.remove_dev = remove_device;
	err = SCANS_CLASS ? socstat_class_scan(&interface) : class_interface_register(&interface);
	if (err)
		WRITE_ONCE(last_error, err);
	else
		WRITE_ONCE(registered, true);
}

static DECLARE_WORK(class_work, register_class_interface);

/* The class is built in and never goes, so the pointer can be kept. */
static int find_devfreq_class(struct device *dev, void *unused)
{
	if (!dev->class || strcmp(dev->class->name, "devfreq"))
		return 0;
	if (!cmpxchg(&interface.class, NULL, dev->class) || SCANS_CLASS)
		schedule_work(&class_work);
	return 1;
}

static int find_class_in_children(struct device *dev, void *unused)
{
	if (READ_ONCE(interface.class) && !SCANS_CLASS)
		return 1;
	return device_for_each_child(dev, NULL, find_devfreq_class);
}

static int on_platform_device(struct notifier_block *notifier, unsigned long event, void *dev)
{
	if (event == BUS_NOTIFY_BOUND_DRIVER)
		find_class_in_children(dev, NULL);
	return NOTIFY_DONE;
}

static struct notifier_block bus_notifier = { .notifier_call = on_platform_device };

/* Always in task context, under a mutex, so this probe may queue work. */
static void on_devfreq_frequency(void *data, struct devfreq *devfreq, unsigned long rate,
				 unsigned long previous_rate)
{
	struct socstat_clock *clock;
	u64 hz;

	/*
	 * Only a device that a scan has added tells us when it leaves. So leave
	 * every rate to its notifier, or a rate might be charged for ever.
	 */
	if (SCANS_CLASS) {
		if (!socstat_class_scan_has(&devfreq->dev))
			find_devfreq_class(&devfreq->dev, NULL);
		return;
	}

	if (unlikely(!READ_ONCE(interface.class)))
		find_devfreq_class(&devfreq->dev, NULL);
	hz = (u64)rate * socstat_devfreq_unit(devfreq);
	clock = socstat_clock_get(SOCSTAT_DEVFREQ, dev_name(&devfreq->dev), hz);
	if (clock)
		socstat_clock_set(clock, hz);
}

static void find_devices(void)
{
	if (READ_ONCE(interface.class))
		schedule_work(&class_work);
	else
		bus_for_each_dev(&platform_bus_type, NULL, NULL, find_class_in_children);
	flush_work(&class_work);
}

/* Some drivers, such as UFS, add their devfreq device long after they bind. */
static void devfreq_prepare(bool counters)
{
	if (!READ_ONCE(interface.class) || SCANS_CLASS)
		find_devices();
}

static void devfreq_update_status(void)
{
	struct socstat_source *source = &socstat_devfreq_source;
	int err = READ_ONCE(last_error);

	if (err)
		socstat_set_status(source, SOCSTAT_FAILED, "could not follow a device: %pe",
				   ERR_PTR(err));
	else if (!READ_ONCE(registered))
		socstat_set_status(source, SOCSTAT_ABSENT, "no devfreq device has appeared");
	else
		socstat_report_working(source, SOCSTAT_DEVFREQ,
				       traced && !SCANS_CLASS ?
				      "devfreq_frequency tracepoint and notifiers" : "notifiers");
}

static void unregister_class_interface(void)
{
	cancel_work_sync(&class_work);
	if (SCANS_CLASS)
		socstat_class_scan_stop();
	else if (registered)
		class_interface_unregister(&interface);
}

static void detach_probes(void)
{
	socstat_devfreq_load_stop();
	if (traced)
		socstat_tracepoint_detach(devfreq_frequency, on_devfreq_frequency);
}

static int devfreq_start(void)
{
	int err;

	traced = !socstat_tracepoint_attach(devfreq_frequency, on_devfreq_frequency);
	socstat_devfreq_load_start();
	err = bus_register_notifier(&platform_bus_type, &bus_notifier);
	if (err) {
		detach_probes();
		unregister_class_interface();
		return err;
	}
	find_devices();
	return 0;
}

static void devfreq_stop(void)
{
	bus_unregister_notifier(&platform_bus_type, &bus_notifier);
	detach_probes();
	unregister_class_interface();
}

struct socstat_source socstat_devfreq_source = {
	.name = "devfreq",
	.update_status = devfreq_update_status,
	.start = devfreq_start,
	.stop = devfreq_stop,
	.prepare = devfreq_prepare,
};
