// SPDX-License-Identifier: GPL-2.0-only
/*
 * Finds the devfreq devices. They come from the devfreq class, which is not
 * exported: the first device that we meet leads us to it, be it the child of a
 * platform device or the argument of the tracepoint.
 *
 * The class then tells us of each device that comes or goes. The GKI build
 * can't ask it to, and scans the class whenever there may be a new device.
 */
#include <linux/platform_device.h>
#include <linux/workqueue.h>

#include "clock/class_scan.h"
#include "compat/devfreq.h"
#include "compat/gki.h"
#include "compat/trace_events.h"
#include "clock/devfreq_follower.h"
#include "clock/source.h"
#include "core/tracepoint.h"

#define SCANS_CLASS SOCSTAT_IS_GKI

static struct class_interface interface;
static bool traced, joined;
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

static void join_class(struct work_struct *work)
{
	int err;

	if (joined && !SCANS_CLASS)
		return;
	interface.add_dev = add_device;
	interface.remove_dev = remove_device;
	err = SCANS_CLASS ? socstat_class_scan(&interface) : class_interface_register(&interface);
	if (err)
		WRITE_ONCE(last_error, err);
	else
		WRITE_ONCE(joined, true);
}

static DECLARE_WORK(join_work, join_class);

/* The class is built in and never goes, so the pointer can be kept. */
static int meet(struct device *dev, void *unused)
{
	if (!dev->class || strcmp(dev->class->name, "devfreq"))
		return 0;
	if (!cmpxchg(&interface.class, NULL, dev->class) || SCANS_CLASS)
		schedule_work(&join_work);
	return 1;
}

static int meet_children(struct device *dev, void *unused)
{
	if (READ_ONCE(interface.class) && !SCANS_CLASS)
		return 1;
	return device_for_each_child(dev, NULL, meet);
}

static int on_platform_device(struct notifier_block *notifier, unsigned long event, void *dev)
{
	if (event == BUS_NOTIFY_BOUND_DRIVER)
		meet_children(dev, NULL);
	return NOTIFY_DONE;
}

static struct notifier_block bus_notifier = { .notifier_call = on_platform_device };

/* Always in task context, under a mutex, so this probe may queue work. */
static void on_devfreq_frequency(void *data, struct devfreq *devfreq, unsigned long rate,
				 unsigned long previous_rate)
{
	struct socstat_clock *clock;

	/*
	 * Only a device that a scan has added tells us when it leaves. So leave
	 * every rate to its notifier, or a rate might be charged for ever.
	 */
	if (SCANS_CLASS) {
		if (!socstat_class_scan_has(&devfreq->dev))
			meet(&devfreq->dev, NULL);
		return;
	}

	if (unlikely(!READ_ONCE(interface.class)))
		meet(&devfreq->dev, NULL);
	clock = socstat_clock_get(SOCSTAT_DEVFREQ, dev_name(&devfreq->dev), rate);
	if (clock)
		socstat_clock_set(clock, rate);
}

static void search(void)
{
	if (READ_ONCE(interface.class))
		schedule_work(&join_work);
	else
		bus_for_each_dev(&platform_bus_type, NULL, NULL, meet_children);
	flush_work(&join_work);
}

static void devfreq_refresh(void)
{
	struct socstat_status *status = &socstat_devfreq_source.status;
	int err;

	/* Some drivers, UFS among them, make their device well after they bind. */
	if (!READ_ONCE(interface.class) || SCANS_CLASS)
		search();

	err = READ_ONCE(last_error);
	if (err)
		socstat_status_set(status, SOCSTAT_FAILED, "could not follow a device: %pe",
				   ERR_PTR(err));
	else if (!READ_ONCE(joined))
		socstat_status_set(status, SOCSTAT_ABSENT, "no devfreq device has appeared");
	else
		socstat_source_report(status, SOCSTAT_DEVFREQ,
				      traced && !SCANS_CLASS ?
				      "devfreq_frequency tracepoint and notifiers" : "notifiers");
}

static void leave_class(void)
{
	cancel_work_sync(&join_work);
	if (SCANS_CLASS)
		socstat_class_scan_stop();
	else if (joined)
		class_interface_unregister(&interface);
}

static void detach_probe(void)
{
	if (traced)
		socstat_tracepoint_detach(devfreq_frequency, on_devfreq_frequency);
}

static int devfreq_start(void)
{
	int err;

	traced = !socstat_tracepoint_attach(devfreq_frequency, on_devfreq_frequency);
	err = bus_register_notifier(&platform_bus_type, &bus_notifier);
	if (err) {
		detach_probe();
		leave_class();
		return err;
	}
	search();
	return 0;
}

static void devfreq_stop(void)
{
	bus_unregister_notifier(&platform_bus_type, &bus_notifier);
	detach_probe();
	leave_class();
}

struct socstat_clock_source socstat_devfreq_source = {
	.status = { .source = "devfreq", .refresh = devfreq_refresh },
	.start = devfreq_start,
	.stop = devfreq_stop,
};
