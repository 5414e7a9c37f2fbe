// SPDX-License-Identifier: GPL-2.0-only
/*
 * We learn that a device is leaving from a managed resource (devres) that we
 * attach to it. We hold no reference to the device: that would delay its
 * release function until after its driver's module has gone.
 *
 * Newer kernels free that resource in device_del(). Older ones wait for the
 * device's last reference, and by then device_del() has dropped the parent. So
 * we do hold the parent, which remove_dev may use.
 */
#include <linux/list.h>
#include <linux/mutex.h>
#include <linux/slab.h>
#include <linux/spinlock.h>
#include <linux/wait.h>

#include "clock/sources/class_scan.h"
#include "compat/devfreq.h"

struct member {
	struct device *dev;
	struct class_interface *interface;
	struct list_head node;
};

/*
 * Held around add_dev and remove_dev, as the class's own mutex would be. While
 * it is held, no device on the list can be freed.
 */
static DEFINE_MUTEX(members_mutex);
/* Changing the list takes both locks, so either is enough to read it. */
static DEFINE_RAW_SPINLOCK(members_lock);
static LIST_HEAD(members);
static DECLARE_WAIT_QUEUE_HEAD(member_left);
/* Whether a device has left since this scan began. Under members_mutex. */
static bool scan_is_stale;

bool socstat_class_scan_has(const struct device *dev)
{
	struct member *member;
	unsigned long flags;
	bool found = false;

	raw_spin_lock_irqsave(&members_lock, flags);
	list_for_each_entry(member, &members, node)
		found |= member->dev == dev;
	raw_spin_unlock_irqrestore(&members_lock, flags);
	return found;
}

static void remove_member(struct member *member)
{
	lockdep_assert_held(&members_mutex);

	member->interface->remove_dev(SOCSTAT_CLASS_DEV_ARGS(member->dev));
	raw_spin_lock_irq(&members_lock);
	list_del(&member->node);
	raw_spin_unlock_irq(&members_lock);
	put_device(member->dev->parent);
	scan_is_stale = true;
}

/* The resource is a pointer to the member, so that the member can outlive it. */
static void on_device_release(struct device *dev, void *resource)
{
	struct member *member = *(struct member **)resource;

	mutex_lock(&members_mutex);
	remove_member(member);
	kfree(member);
	wake_up(&member_left);
	mutex_unlock(&members_mutex);
}

static int add_member(struct device *dev, struct class_interface *interface)
{
	struct member *member, **resource;

	lockdep_assert_held(&members_mutex);

	if (socstat_class_scan_has(dev) || !device_is_registered(dev))
		return 0;
	/* The iterator may have picked this device just before it left. */
	if (scan_is_stale)
		return -EAGAIN;

	member = kzalloc(sizeof(*member), GFP_KERNEL);
	resource = devres_alloc(on_device_release, sizeof(*resource), GFP_KERNEL);
	if (!member || !resource) {
		devres_free(resource);
		kfree(member);
		return -ENOMEM;
	}
	member->dev = dev;
	member->interface = interface;
	*resource = member;

	get_device(dev->parent);
	devres_add(dev, resource);
	interface->add_dev(SOCSTAT_CLASS_DEV_ARGS(dev));
	raw_spin_lock_irq(&members_lock);
	list_add(&member->node, &members);
	raw_spin_unlock_irq(&members_lock);
	return 0;
}

static int visit_device(struct device *dev, void *interface)
{
	int err;

	mutex_lock(&members_mutex);
	err = add_member(dev, interface);
	mutex_unlock(&members_mutex);
	return err;
}

/* Not under the mutex: the iterator may drop a device's last reference. */
int socstat_class_scan(struct class_interface *interface)
{
	int err;

	do {
		mutex_lock(&members_mutex);
		scan_is_stale = false;
		mutex_unlock(&members_mutex);
		err = class_for_each_device(interface->class, NULL, interface, visit_device);
	} while (err == -EAGAIN);
	return err;
}

void socstat_class_scan_stop(void)
{
	struct member *member, *next;

	mutex_lock(&members_mutex);
	list_for_each_entry_safe(member, next, &members, node) {
		/* If the resource is gone, on_device_release() is about to run. */
		if (devres_destroy(member->dev, on_device_release, NULL, NULL))
			continue;
		remove_member(member);
		kfree(member);
	}
	mutex_unlock(&members_mutex);

	/* Wait for those calls, and then for the last of them to unlock. */
	wait_event(member_left, list_empty(&members));
	mutex_lock(&members_mutex);
	mutex_unlock(&members_mutex);
}
