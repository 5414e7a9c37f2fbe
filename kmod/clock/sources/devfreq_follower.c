// SPDX-License-Identifier: GPL-2.0-only
/*
 * Follows one devfreq device: its rate, its limits, its governor and its time in runtime suspend.
 *
 * Whenever a limit changes, devfreq chooses a rate again. It calls the transition
 * notifier even if the rate stays the same, so that notifier sees every change of
 * a limit too. QoS notifiers would miss disabled OPPs, and can't be removed
 * under the class's mutex.
 */
#include <linux/pm_qos.h>
#include <linux/pm_runtime.h>
#include <linux/slab.h>
#include <linux/workqueue.h>

#include "clock/clock.h"
#include "clock/sources/devfreq_follower.h"
#include "clock/sources/devfreq_load.h"
#include "clock/sources/qos.h"
#include "compat/devfreq.h"
#include "compat/gki.h"

#define HZ_IN_KHZ 1000ULL

/* Lives from the class's add_dev to its remove_dev, as the device and its parent do. */
struct follower {
	struct devfreq *devfreq;
	struct socstat_clock *clock; /* NULL until the first rate is read */
	struct socstat_qos_watch *watch; /* set with the clock */
	u64 suspended_ns; /* the parent's own total, when last added to the clock's */
	const void *governor; /* at the last transition; never followed */
	struct delayed_work start_work;
	struct work_struct governor_work;
	struct notifier_block notifier;
	struct list_head node;
};

/* Guards the list, and each one's clock and suspended_ns. No mutex is waited for inside. */
static DEFINE_MUTEX(followers_lock);
static LIST_HEAD(followers);

/*
 * devfreq leaves the unit to the driver, and Pixel's count in kHz. No device scales up to less
 * than 10 MHz, or to more than 10 GHz. A table that is lower still may hold anything.
 */
unsigned int socstat_devfreq_unit(const struct devfreq *devfreq)
{
	const unsigned long *table = socstat_devfreq_table(devfreq)->freq_table;
	unsigned int count = socstat_devfreq_table(devfreq)->max_state;
	unsigned long top = count ? max(table[0], table[count - 1]) : 0;

	return top >= 100000 && top < 10000000 ? HZ_IN_KHZ : 1;
}

static u64 in_hz(const struct devfreq *devfreq, u64 rate)
{
	return rate * socstat_devfreq_unit(devfreq);
}

/* As dev_pm_qos_read_value() does, which is not exported. */
static void narrow_by_qos(struct device *dev, u64 *floor, u64 *limit)
{
	struct dev_pm_qos *qos;
	unsigned long flags;
	s32 khz;

	spin_lock_irqsave(&dev->power.lock, flags);
	qos = dev->power.qos;
	if (!IS_ERR_OR_NULL(qos)) {
		*floor = max(*floor, READ_ONCE(qos->freq.min_freq.target_value) * HZ_IN_KHZ);
		khz = READ_ONCE(qos->freq.max_freq.target_value);
		if (khz != PM_QOS_MAX_FREQUENCY_DEFAULT_VALUE)
			*limit = min(*limit, khz * HZ_IN_KHZ);
	}
	spin_unlock_irqrestore(&dev->power.lock, flags);
}

static void report_range(struct follower *follower)
{
	struct devfreq *devfreq = follower->devfreq;
	const unsigned long *table = socstat_devfreq_table(devfreq)->freq_table;
	u64 floor = devfreq->scaling_min_freq, limit = devfreq->scaling_max_freq;
	struct socstat_range range = SOCSTAT_EMPTY_RANGE;
	unsigned int i;

	narrow_by_qos(devfreq->dev.parent, &floor, &limit);
	floor = in_hz(devfreq, floor);
	limit = in_hz(devfreq, limit);
	for (i = 0; i < socstat_devfreq_table(devfreq)->max_state; i++)
		socstat_range_add(&range, in_hz(devfreq, table[i]), floor, limit);
	socstat_range_close(&range);
	socstat_qos_set_range(follower->watch, follower->clock, &range);
}

/* A governor's struct is private, so ask the method of the file that shows its name. */
static void report_governor(struct follower *follower)
{
	struct device *dev = &follower->devfreq->dev;
	struct attribute *const *attr = dev->class->dev_groups[0]->attrs;
	struct device_attribute *file;
	char *page;

	lockdep_assert_held(&followers_lock);

	while (*attr && strcmp((*attr)->name, "governor"))
		attr++;
	/* sysfs_emit() insists on a whole page, and kmalloc() aligns one. */
	page = *attr ? kzalloc(PAGE_SIZE, GFP_KERNEL) : NULL;
	if (!page)
		return;
	file = container_of(*attr, struct device_attribute, attr);
	socstat_clock_set_governor(follower->clock,
				   file->show(dev, file, page) > 0 ? strim(page) : NULL);
	kfree(page);
}

static void report_governor_in_worker(struct work_struct *work)
{
	mutex_lock(&followers_lock);
	report_governor(container_of(work, struct follower, governor_work));
	mutex_unlock(&followers_lock);
}

/* No event tells of a new governor, but most choose a rate as they start. */
static void check_governor(struct follower *follower)
{
	const void *governor = READ_ONCE(follower->devfreq->governor);

	if (xchg(&follower->governor, governor) == governor)
		return;
	socstat_devfreq_load_restart(follower->clock);
	schedule_work(&follower->governor_work);
}

static int on_transition(struct notifier_block *notifier, unsigned long event, void *data)
{
	struct follower *follower = container_of(notifier, struct follower, notifier);
	const struct devfreq_freqs *freqs = data;

	if (event == DEVFREQ_PRECHANGE) {
		report_range(follower);
		check_governor(follower);
		socstat_devfreq_load_note(follower->clock, follower->devfreq);
	} else if (event == DEVFREQ_POSTCHANGE) {
		socstat_clock_set(follower->clock,
				  in_hz(follower->devfreq, freqs->new) ?: SOCSTAT_RATE_UNKNOWN);
	}
	return NOTIFY_DONE;
}

static void add_suspended_time(struct follower *follower)
{
	struct device *dev = follower->devfreq->dev.parent;
	struct socstat_clock *clock = follower->clock;
	s64 ns = socstat_pm_runtime_suspended_time(dev) - follower->suspended_ns;
	unsigned long flags;

	lockdep_assert_held(&followers_lock);

	/* The clock behind that total may step back a little while it is being adjusted. */
	if (ns < 0)
		return;
	/* Without runtime PM the device may be powered off in ways that we can't see. */
	if (!ns && !pm_runtime_enabled(dev))
		return;
	follower->suspended_ns += ns;
	raw_spin_lock_irqsave(&clock->lock, flags);
	clock->scaling.has_runtime_pm = true;
	clock->scaling.runtime_suspended_ns += ns;
	raw_spin_unlock_irqrestore(&clock->lock, flags);
}

static void refresh(struct socstat_clock *clock)
{
	struct follower *follower;

	mutex_lock(&followers_lock);
	list_for_each_entry(follower, &followers, node) {
		if (follower->clock != clock)
			continue;
		add_suspended_time(follower);
		check_governor(follower);
	}
	mutex_unlock(&followers_lock);
}

void socstat_devfreq_for_each(void (*visit)(struct socstat_clock *clock, struct device *dev))
{
	struct follower *follower;

	mutex_lock(&followers_lock);
	list_for_each_entry(follower, &followers, node)
		if (follower->clock)
			visit(follower->clock, follower->devfreq->dev.parent);
	mutex_unlock(&followers_lock);
}

/* Read the first rate. Rates change under the device's lock, so no change is missed. */
static void start_locked(struct follower *follower)
{
	struct devfreq *devfreq = follower->devfreq;
	const struct socstat_qos_lists lists = {
		.dev = devfreq->dev.parent,
		.dev_unit = socstat_devfreq_unit(devfreq),
		.user[SOCSTAT_LIMIT] = &devfreq->user_max_freq_req.data.freq,
		.user[SOCSTAT_FLOOR] = &devfreq->user_min_freq_req.data.freq,
	};
	const unsigned long *table = socstat_devfreq_table(devfreq)->freq_table;
	u64 rate = in_hz(devfreq, devfreq->previous_freq) ?: SOCSTAT_RATE_UNKNOWN;
	struct socstat_clock *clock;
	unsigned int i;

	/* Adding the device failed before its notifier list was set up. */
	if (!devfreq->stats.time_in_state)
		return;
	clock = socstat_clock_get(SOCSTAT_DEVFREQ, dev_name(&devfreq->dev), rate);
	if (!clock)
		return;

	mutex_lock(&followers_lock);
	follower->clock = clock;
	follower->suspended_ns = socstat_pm_runtime_suspended_time(devfreq->dev.parent);
	mutex_unlock(&followers_lock);
	WRITE_ONCE(clock->refresh, refresh);

	socstat_clock_set(clock, rate);
	follower->watch = socstat_qos_watch(clock, &lists);
	report_range(follower);
	check_governor(follower);
	for (i = 0; i < socstat_devfreq_table(devfreq)->max_state; i++)
		socstat_clock_add_rate(clock, in_hz(devfreq, table[i]));
	socstat_devfreq_register_notifier(devfreq, &follower->notifier);
}

/*
 * devfreq takes the class's mutex inside the device's lock, and remove_dev
 * waits for this work with the class's mutex held. So never wait for the lock.
 */
static void try_start(struct work_struct *work)
{
	struct follower *follower = container_of(work, struct follower, start_work.work);

	if (!mutex_trylock(&follower->devfreq->lock)) {
		schedule_delayed_work(&follower->start_work, 1);
		return;
	}
	start_locked(follower);
	mutex_unlock(&follower->devfreq->lock);
}

int socstat_devfreq_follow(struct devfreq *devfreq)
{
	struct follower *follower = kzalloc(sizeof(*follower), GFP_KERNEL);

	if (!follower)
		return -ENOMEM;
	follower->devfreq = devfreq;
	follower->notifier.notifier_call = on_transition;
	INIT_DELAYED_WORK(&follower->start_work, try_start);
	INIT_WORK(&follower->governor_work, report_governor_in_worker);
	mutex_lock(&followers_lock);
	list_add(&follower->node, &followers);
	mutex_unlock(&followers_lock);

	/* This succeeds at once for an old device. A new one is still locked, and incomplete. */
	try_start(&follower->start_work.work);
	return 0;
}

static struct follower *take_follower(struct devfreq *devfreq)
{
	struct follower *follower, *found = NULL;

	mutex_lock(&followers_lock);
	list_for_each_entry(follower, &followers, node)
		if (follower->devfreq == devfreq)
			found = follower;
	if (found) {
		if (found->clock)
			add_suspended_time(found);
		list_del(&found->node);
	}
	mutex_unlock(&followers_lock);
	return found;
}

void socstat_devfreq_unfollow(struct devfreq *devfreq)
{
	struct follower *follower = take_follower(devfreq);
	struct socstat_clock *clock;

	if (follower) {
		cancel_delayed_work_sync(&follower->start_work);
		if (follower->clock)
			socstat_devfreq_unregister_notifier(devfreq, &follower->notifier);
		cancel_work_sync(&follower->governor_work);
		socstat_qos_unwatch(follower->watch);
		kfree(follower);
	}
	/* Look it up by name, since the tracepoint may have started a clock with no follower. */
	clock = socstat_clock_find(SOCSTAT_DEVFREQ, dev_name(&devfreq->dev));
	if (clock)
		socstat_clock_set_unknown(clock);
}
