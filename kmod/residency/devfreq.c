// SPDX-License-Identifier: GPL-2.0-only
/*
 * One clock for each devfreq device. Rates come from the tracepoint, or from
 * each device's notifier on a kernel without it. Devices come from the devfreq
 * class, which is not exported: the first device that we meet leads us to it.
 */
#include <linux/platform_device.h>
#include <linux/slab.h>
#include <linux/workqueue.h>

#include "compat/devfreq.h"
#include "compat/trace_events.h"
#include "source.h"
#include "tracepoint.h"

/* Lives from the class's add_dev to its remove_dev, and so within the device's life. */
struct follower {
	struct devfreq *devfreq;
	struct socstat_clock *clock;
	struct delayed_work seed_work;
	struct notifier_block notifier;
	struct list_head node;
};

/* Only the class's callbacks use it, and they hold the class's mutex. */
static LIST_HEAD(followers);

static struct class_interface interface;
static bool traced, joined;
static int last_error;

static int on_transition(struct notifier_block *notifier, unsigned long event, void *data)
{
	struct follower *follower = container_of(notifier, struct follower, notifier);
	const struct devfreq_freqs *freqs = data;

	if (event == DEVFREQ_POSTCHANGE)
		socstat_clock_set(follower->clock, freqs->new);
	return NOTIFY_DONE;
}

/* Rates change under the device's lock, so none can slip past the seed. */
static void seed_locked(struct follower *follower)
{
	struct devfreq *devfreq = follower->devfreq;
	u64 rate = devfreq->previous_freq ?: SOCSTAT_RATE_UNKNOWN;
	unsigned int i;

	/* Adding the device failed before its notifier list was set up. */
	if (!devfreq->stats.time_in_state)
		return;

	follower->clock = socstat_clock_get(SOCSTAT_DEVFREQ, dev_name(&devfreq->dev), rate);
	if (!follower->clock)
		return;
	if (rate != SOCSTAT_RATE_UNKNOWN)
		socstat_clock_set(follower->clock, rate);
	for (i = 0; i < socstat_devfreq_table(devfreq)->max_state; i++)
		socstat_clock_list(follower->clock, socstat_devfreq_table(devfreq)->freq_table[i]);
	if (!traced)
		devfreq_register_notifier(devfreq, &follower->notifier,
					  DEVFREQ_TRANSITION_NOTIFIER);
}

/*
 * devfreq takes the class's mutex inside the device's lock, and remove_dev
 * waits for this work with the class's mutex held. So never wait for the lock.
 */
static void seed(struct work_struct *work)
{
	struct follower *follower = container_of(work, struct follower, seed_work.work);

	if (!mutex_trylock(&follower->devfreq->lock)) {
		schedule_delayed_work(&follower->seed_work, 1);
		return;
	}
	seed_locked(follower);
	mutex_unlock(&follower->devfreq->lock);
}

static int add_device(SOCSTAT_CLASS_DEVICE(dev))
{
	struct follower *follower;

	follower = kzalloc(sizeof(*follower), GFP_KERNEL);
	if (!follower) {
		WRITE_ONCE(last_error, -ENOMEM);
		return -ENOMEM;
	}
	follower->devfreq = container_of(dev, struct devfreq, dev);
	follower->notifier.notifier_call = on_transition;
	INIT_DELAYED_WORK(&follower->seed_work, seed);
	list_add(&follower->node, &followers);
	/* An old device is seeded at once; a new one is still locked, and half made. */
	seed(&follower->seed_work.work);
	return 0;
}

static void remove_device(SOCSTAT_CLASS_DEVICE(dev))
{
	struct socstat_clock *clock;
	struct follower *follower;

	list_for_each_entry(follower, &followers, node) {
		if (&follower->devfreq->dev != dev)
			continue;
		cancel_delayed_work_sync(&follower->seed_work);
		if (follower->clock && !traced)
			devfreq_unregister_notifier(follower->devfreq, &follower->notifier,
						    DEVFREQ_TRANSITION_NOTIFIER);
		list_del(&follower->node);
		kfree(follower);
		break;
	}
	clock = socstat_clock_find(SOCSTAT_DEVFREQ, dev_name(dev));
	if (clock)
		socstat_clock_lose(clock);
}

static void join_class(struct work_struct *work)
{
	int err;

	if (joined)
		return;
	interface.add_dev = add_device;
	interface.remove_dev = remove_device;
	err = class_interface_register(&interface);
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
	if (!cmpxchg(&interface.class, NULL, dev->class))
		schedule_work(&join_work);
	return 1;
}

static int meet_children(struct device *dev, void *unused)
{
	return READ_ONCE(interface.class) || device_for_each_child(dev, NULL, meet);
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

	if (unlikely(!READ_ONCE(interface.class)))
		meet(&devfreq->dev, NULL);
	clock = socstat_clock_get(SOCSTAT_DEVFREQ, dev_name(&devfreq->dev), rate);
	if (clock)
		socstat_clock_set(clock, rate);
}

static void devfreq_refresh(void)
{
	struct socstat_status *status = &socstat_devfreq_source.status;
	int err = READ_ONCE(last_error);

	if (err)
		socstat_status_set(status, SOCSTAT_FAILED, "could not follow a device: %pe",
				   ERR_PTR(err));
	else if (!READ_ONCE(joined))
		socstat_status_set(status, SOCSTAT_ABSENT, "no devfreq device has appeared");
	else
		socstat_source_report(status, SOCSTAT_DEVFREQ,
				      traced ? "devfreq_frequency tracepoint" : "notifiers");
}

static void leave_class(void)
{
	cancel_work_sync(&join_work);
	if (joined)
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

	/* Set first: the probe can start a follower as soon as it is attached. */
	traced = true;
	if (socstat_tracepoint_attach(devfreq_frequency, on_devfreq_frequency))
		traced = false;

	err = bus_register_notifier(&platform_bus_type, &bus_notifier);
	if (err) {
		detach_probe();
		leave_class();
		return err;
	}
	bus_for_each_dev(&platform_bus_type, NULL, NULL, meet_children);
	flush_work(&join_work);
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
