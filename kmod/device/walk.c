// SPDX-License-Identifier: GPL-2.0-only
/*
 * Every device is in one kset, and can't be freed while it is on that set's list. So a walk holds
 * the list's lock, and needs no reference. Interrupts are off for one device at a time.
 *
 * A child keeps its parent active for as long as it is active itself, and so does a consumer its
 * supplier. So their own times say how long they held it, with no event.
 */
#include <linux/platform_device.h>
#include <linux/pm_runtime.h>

#include "clock/clock.h"
#include "device/table.h"
#include "device/walk.h"

#define for_each_device(dev) list_for_each_entry(dev, &platform_bus.kobj.kset->list, kobj.entry)

static struct socstat_device_table *const table = &socstat_devices;

static spinlock_t *list_lock(void)
{
	return &platform_bus.kobj.kset->list_lock;
}

/* Returns false if it found no room. */
static bool visit(struct device *dev, u64 now)
{
	struct socstat_device *entry;

	spin_lock_irq(&dev->power.lock);
	raw_spin_lock(&table->lock);
	entry = socstat_device_update(dev, now);
	if (entry) {
		entry->walk = table->walk;
		entry->users = atomic_read(&dev->power.usage_count);
		entry->ignores_children = dev->power.ignore_children;
		entry->step.active_ns = entry->unwalked_ns;
		entry->step.unclaimed_ns = entry->unclaimed_ns;
		entry->unwalked_ns = 0;
		entry->unclaimed_ns = 0;
		/* The next one may take it without an event. */
		if (!entry->is_active && !entry->users)
			entry->taker = (struct socstat_taker){};
	}
	raw_spin_unlock(&table->lock);
	spin_unlock_irq(&dev->power.lock);
	return entry;
}

static bool has_namesake(const struct socstat_device *entry)
{
	const struct socstat_device *other;

	/* A probe may be filling in a new one, which has no since_ns. */
	socstat_for_each_device_entry(other)
		if (other->since_ns && !strcmp(other->name, entry->name))
			return true;
	return false;
}

/* A name is unique only on its bus. */
static void introduce(struct socstat_device *entry)
{
	unsigned int number;

	for (number = 2; has_namesake(entry); number++) {
		raw_spin_lock_irq(&table->lock);
		snprintf(entry->name + entry->name_length, sizeof(entry->name) - entry->name_length,
			 "@%u", number);
		raw_spin_unlock_irq(&table->lock);
	}
	entry->since_ns = ktime_get_boottime_ns();
	raw_spin_lock_irq(&table->lock);
	entry->is_new = false;
	raw_spin_unlock_irq(&table->lock);
}

/* Returns whether any device that stays has been active. */
static bool sweep(void)
{
	struct socstat_device *entry;
	bool has_gone, is_new, any = false;

	socstat_for_each_device_entry(entry) {
		raw_spin_lock_irq(&table->lock);
		has_gone = entry->dev && entry->walk != table->walk;
		if (has_gone)
			socstat_device_unlink(entry);
		raw_spin_unlock_irq(&table->lock);
		if (has_gone)
			socstat_device_free(entry);
		any |= entry->step.active_ns;
	}
	/* After that, so that a device which is plugged in again gets its name back. */
	socstat_for_each_device_entry(entry) {
		raw_spin_lock_irq(&table->lock);
		is_new = entry->is_new;
		raw_spin_unlock_irq(&table->lock);
		if (is_new)
			introduce(entry);
	}
	return any;
}

/*
 * A dependent whose runtime PM is disabled has no times. If it @holds now, it gets the time that
 * nobody else claims.
 */
static void credit(const struct device *needed, struct device *dependent,
		   enum socstat_holder_sort sort, bool holds)
{
	struct socstat_device *entry, *own;
	u64 ns = 0;

	raw_spin_lock_irq(&table->lock);
	entry = socstat_device_find(needed);
	if (entry && !(sort == SOCSTAT_HOLDER_CHILD && entry->ignores_children)) {
		own = socstat_device_find(dependent);
		if (own && own->step.active_ns)
			ns = min(own->step.active_ns, entry->step.active_ns);
		else if (holds && !pm_runtime_enabled(dependent))
			ns = entry->step.unclaimed_ns;
		entry->step.explained_ns = max(entry->step.explained_ns, ns);
		socstat_device_add_holder(entry, own ? own->name : dev_name(dependent), sort, ns);
	}
	raw_spin_unlock_irq(&table->lock);
}

/* A link is a device too, and holds a reference to each of its ends. */
static struct device_link *as_link(struct device *dev)
{
	static const struct class *link_class;

	if (!link_class && dev->class && !strcmp(dev->class->name, "devlink"))
		link_class = dev->class;
	return link_class && dev->class == link_class ?
		       container_of(dev, struct device_link, link_dev) : NULL;
}

static void credit_dependents(void)
{
	struct device_link *link;
	struct device *dev;
	bool is_active;

	spin_lock(list_lock());
	for_each_device(dev) {
		link = as_link(dev);
		/* A change just now has an event of its own. */
		is_active = !data_race(pm_runtime_status_suspended(dev));
		if (link && READ_ONCE(link->flags) & DL_FLAG_PM_RUNTIME)
			credit(link->supplier, link->consumer, SOCSTAT_HOLDER_CONSUMER,
			       refcount_read(&link->rpm_active) > 1);
		else if (is_active || socstat_has_had_runtime_pm(dev))
			credit(READ_ONCE(dev->parent), dev, SOCSTAT_HOLDER_CHILD, is_active);
	}
	spin_unlock(list_lock());
}

static void credit_the_rest(void)
{
	struct socstat_device *entry;

	socstat_for_each_device_entry(entry) {
		u64 rest_ns = entry->step.unclaimed_ns -
			      min(entry->step.unclaimed_ns, entry->step.explained_ns);

		/* It resumes a moment before its dependent, and suspends a moment after. */
		if (rest_ns > entry->step.explained_ns / 16)
			socstat_device_add_holder(entry, "unknown", SOCSTAT_HOLDER_UNKNOWN,
						  rest_ns);
		memset(&entry->step, 0, sizeof(entry->step));
	}
}

unsigned int socstat_devices_walk(void)
{
	unsigned int refused = 0;
	struct device *dev;
	u64 now;

	raw_spin_lock_irq(&table->lock);
	table->walk++;
	raw_spin_unlock_irq(&table->lock);

	spin_lock(list_lock());
	/* With one time for all, the totals of steady devices grow alike, and compress well. */
	now = socstat_now();
	for_each_device(dev)
		if (socstat_has_had_runtime_pm(dev))
			refused += !visit(dev, now);
	spin_unlock(list_lock());

	raw_spin_lock_irq(&table->lock);
	table->has_all = !refused;
	raw_spin_unlock_irq(&table->lock);

	if (sweep()) {
		credit_dependents();
		credit_the_rest();
	}
	return refused;
}
