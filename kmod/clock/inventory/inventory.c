// SPDX-License-Identifier: GPL-2.0-only
/*
 * Decides when to walk: at load, when a driver binds or unbinds, when a mux switches, and before
 * a read of what may be out of date. Nothing polls.
 */
#include <linux/irq_work.h>
#include <linux/of.h>
#include <linux/platform_device.h>
#include <linux/wait.h>
#include <linux/workqueue.h>

#include "clock/inventory/entry.h"
#include "clock/inventory/inventory.h"
#include "clock/inventory/prepare_lock.h"
#include "clock/inventory/survey.h"
#include "clock/inventory/tree.h"
#include "clock/inventory/users.h"
#include "clock/inventory/walk.h"
#include "clock/source.h"

/* Some CPUs switch a mux at each change of rate. So after a burst, walks keep this far apart. */
#define SPACING ((long)HZ)
#define BURST 8

/* Only the platform bus tells us of its drivers, and nobody of a provider's power. */
#define MAX_AGE (30 * HZ)

/* A clk's driver may hang with the prepare lock held, and the totals must stay readable. */
#define READER_PATIENCE HZ

/* Guards the queueing of the work against @running. It is taken in an interrupt. */
static DEFINE_RAW_SPINLOCK(queue_lock);
static bool running;

/* These only steer when a walk happens, so they need no lock. */
bool socstat_inventory_in_doubt; /* a rate has changed since the last walk began */
static bool is_wanted; /* the next run of the work must walk, whatever the muxes did */
static bool is_walking;
static unsigned long walked_at, next_turn;
static int last_error;

static DECLARE_WAIT_QUEUE_HEAD(readers);

static void run(struct work_struct *work);

/* Deferrable, or its wake-up could make a governor switch the mux that asks for the next. */
static DECLARE_DEFERRABLE_WORK(walk_work, run);

/* The queue is frozen in system suspend, when a device that looks active may be off. */
static void queue(long delay)
{
	unsigned long flags;

	raw_spin_lock_irqsave(&queue_lock, flags);
	if (running && delay)
		queue_delayed_work(system_freezable_wq, &walk_work, delay);
	else if (running)
		mod_delayed_work(system_freezable_wq, &walk_work, 0);
	raw_spin_unlock_irqrestore(&queue_lock, flags);
}

static long time_to_turn(void)
{
	return clamp_t(long, READ_ONCE(next_turn) - jiffies, 0, SPACING);
}

static void take_turn(void)
{
	long saved = clamp_t(long, jiffies - next_turn, 0, BURST * SPACING);

	WRITE_ONCE(next_turn, jiffies - saved + SPACING);
}

static void walk(void)
{
	WRITE_ONCE(is_wanted, false);
	WRITE_ONCE(socstat_inventory_in_doubt, false);
	WRITE_ONCE(walked_at, jiffies);
	WRITE_ONCE(last_error, socstat_walk());
	if (last_error == -EBUSY)
		WRITE_ONCE(is_wanted, true);
}

static void run(struct work_struct *work)
{
	WRITE_ONCE(is_walking, true);
	take_turn();
	if (READ_ONCE(is_wanted) || socstat_walk_would_mend())
		walk();
	WRITE_ONCE(is_walking, false);
	wake_up_all(&readers);
	if (last_error == -EBUSY)
		queue(time_to_turn() ?: 1);
}

static void on_interrupt(struct irq_work *irq_work)
{
	queue(time_to_turn());
}

static struct irq_work switch_interrupt;

void socstat_inventory_on_parent(const char *name, const char *parent_name)
{
	if (!socstat_entries_switch(name, parent_name))
		return;
	socstat_inventory_on_rate();
	irq_work_queue(&switch_interrupt);
}

static int on_platform_device(struct notifier_block *notifier, unsigned long event, void *data)
{
	struct device *dev = data;

	if (!dev->of_node)
		return NOTIFY_DONE;
	switch (event) {
	case BUS_NOTIFY_UNBIND_DRIVER:
		/* Its driver is about to power off clks that a walk may reach as ancestors. */
		socstat_walk_wait();
		break;
	case BUS_NOTIFY_ADD_DEVICE:
	case BUS_NOTIFY_REMOVED_DEVICE:
	case BUS_NOTIFY_BOUND_DRIVER:
	case BUS_NOTIFY_UNBOUND_DRIVER:
		WRITE_ONCE(is_wanted, true);
		queue(time_to_turn());
		break;
	}
	return NOTIFY_DONE;
}

static struct notifier_block bus_notifier = { .notifier_call = on_platform_device };

static void wait_for_walk(void)
{
	if (!wait_event_timeout(readers, !READ_ONCE(is_walking), READER_PATIENCE))
		WRITE_ONCE(is_walking, false);
}

void socstat_inventory_refresh(void)
{
	if (!READ_ONCE(running))
		return;
	/* One that has begun may have passed what the caller wants to see. */
	wait_for_walk();
	WRITE_ONCE(is_wanted, true);
	WRITE_ONCE(is_walking, true);
	queue(0);
	wait_for_walk();
}

/* Any user can read, so reads alone must not bring more than a walk in each SPACING. */
static bool is_due(void)
{
	unsigned long age = jiffies - READ_ONCE(walked_at);

	if (READ_ONCE(is_wanted) && READ_ONCE(last_error) != -EBUSY)
		return true;
	if (READ_ONCE(is_wanted) || READ_ONCE(socstat_inventory_in_doubt))
		return age >= SPACING || (delayed_work_pending(&walk_work) && !time_to_turn());
	return age >= MAX_AGE;
}

void socstat_inventory_catch_up(void)
{
	if (is_due())
		socstat_inventory_refresh();
	else
		wait_for_walk();
}

static void inventory_prepare(bool counters)
{
	socstat_inventory_catch_up();
}

static void inventory_update_status(void)
{
	unsigned int listed = 0, enabled = 0, unknown = 0;
	int err = READ_ONCE(last_error);
	struct socstat_clk_state state;
	struct socstat_entry *entry;

	if (err && err != -EBUSY && err != -ENOSPC) {
		socstat_set_status(&socstat_inventory_source, SOCSTAT_FAILED,
				   "the last walk ended early: %pe", ERR_PTR(err));
		return;
	}
	socstat_for_each_entry(entry) {
		if (!socstat_entry_is_listed(entry))
			continue;
		socstat_entry_read(entry, &state);
		listed++;
		enabled += state.enabled.known && state.enabled.value;
		unknown += !state.enabled.known;
	}
	socstat_set_status(&socstat_inventory_source, SOCSTAT_WORKING,
			   "the device tree's clks and their ancestors; clks: %u; enabled: %u; state unknown: %u%s",
			   listed, enabled, unknown,
			   err != -ENOSPC ? "" :
			   "; some are left out: too many, or too long a name");
}

static int check_needs(void)
{
	struct device_node *root = of_find_node_by_path("/");

	of_node_put(root);
	if (root && socstat_clk_source.running)
		return 0;
	socstat_set_status(&socstat_inventory_source, SOCSTAT_ABSENT,
			   root ? "without the clk source, no clk is known to be steady" :
				  "there is no device tree to name the clks");
	return -ECANCELED;
}

static void set_running(bool value)
{
	raw_spin_lock_irq(&queue_lock);
	WRITE_ONCE(running, value);
	raw_spin_unlock_irq(&queue_lock);
}

static int inventory_start(void)
{
	int err = check_needs() ?: socstat_prepare_lock_init();

	if (err)
		return err;
	init_irq_work(&switch_interrupt, on_interrupt);
	err = bus_register_notifier(&platform_bus_type, &bus_notifier);
	if (err) {
		socstat_prepare_lock_exit();
		return err;
	}
	next_turn = jiffies - BURST * SPACING;
	walk();
	/* Only now may the work run, so that there is one walk at a time. */
	set_running(true);
	if (READ_ONCE(is_wanted) || READ_ONCE(socstat_inventory_in_doubt))
		queue(1);
	return 0;
}

static void inventory_stop(void)
{
	set_running(false);
	bus_unregister_notifier(&platform_bus_type, &bus_notifier);
	cancel_delayed_work_sync(&walk_work);
	socstat_prepare_lock_exit();
}

void socstat_inventory_exit(void)
{
	struct socstat_entry *entry;

	/* With no entry, it was never queued. */
	if (socstat_entry_next(NULL))
		irq_work_sync(&switch_interrupt);
	socstat_for_each_entry(entry)
		socstat_users_sweep(entry, 0);
	socstat_entries_exit();
	socstat_survey_exit();
}

struct socstat_source socstat_inventory_source = {
	.name = "inventory",
	.start = inventory_start,
	.stop = inventory_stop,
	.prepare = inventory_prepare,
	.update_status = inventory_update_status,
};
