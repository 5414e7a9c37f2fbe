// SPDX-License-Identifier: GPL-2.0-only
/*
 * Gets and puts are not paired, and some send no event, so the usage count is read and never
 * kept. A taker is charged from the PM core's own active time, so the end of a hold needs no
 * event, and a get by the same taker as before reads no clock.
 */
#include <linux/pm_runtime.h>
#include <trace/events/rpm.h>

#include "clock/clock.h"
#include "compat/gki.h"
#include "core/tracepoint.h"
#include "device/probes.h"
#include "device/table.h"

static void (*on_added)(void);

static bool is_probing(const struct device *dev)
{
	return READ_ONCE(dev->links.status) == DL_DEV_PROBING;
}

/* The device's power.lock is held. */
static struct socstat_device *update(struct device *dev)
{
	struct socstat_device *entry;

	/* Before device_add() it may have no name, and no walk would find it. */
	if (!device_is_registered(dev) || !socstat_has_had_runtime_pm(dev))
		return NULL;
	entry = socstat_device_update(dev, socstat_now());
	if (entry && entry->is_new)
		on_added();
	return entry;
}

/* NULL if the kernel is acting for itself. A driver that binds does, whoever has loaded it. */
static const char *current_program(const struct device *dev)
{
	if (!in_task() || current->flags & PF_KTHREAD || is_probing(dev))
		return NULL;
	return current->group_leader->comm;
}

/* Only the stack tells whether a program's get is really the PM core's, for another device. */
static bool may_be_for_another(const struct device *dev, int flags)
{
	return !(flags & RPM_GET_PUT) || !list_empty(&dev->links.consumers);
}

/* What stands for a call site in the kernel, with no walk of the stack; or NULL. */
static const void *current_context(void)
{
	if (!in_task())
		return NULL;
	return current->flags & PF_WQ_WORKER ? socstat_current_work() : (void *)current;
}

/* While the device stays active, a change from one caller in the kernel to another goes unseen. */
static bool is_same_taker(const struct socstat_taker *taker, struct device *dev,
			  const char *program, int flags)
{
	bool was_program = taker->sort == SOCSTAT_HOLDER_PROGRAM;

	if (taker->sort == SOCSTAT_HOLDER_UNKNOWN || was_program != !!program ||
	    (program && memcmp(taker->name, program, TASK_COMM_LEN)))
		return false;
	if (pm_runtime_active(dev))
		return true;
	return !may_be_for_another(dev, flags) &&
	       (program || (taker->context && taker->context == current_context()));
}

static __always_inline void take(struct device *dev, int flags)
{
	struct socstat_device *entry = socstat_device_find(dev);
	const char *program = current_program(dev);
	struct socstat_taker taker;

	if (entry && (entry->is_paused || socstat_booked_ns(dev) < entry->booked_ns))
		entry = NULL;
	if (entry && is_same_taker(&entry->taker, dev, program, flags))
		return;
	taker = (struct socstat_taker){};
	if (program) {
		taker.sort = SOCSTAT_HOLDER_PROGRAM;
		memcpy(taker.name, program, TASK_COMM_LEN);
	} else {
		taker.context = current_context();
	}
	if (!program || may_be_for_another(dev, flags)) {
		taker.is_pending = true;
		socstat_stack_save(&taker.stack);
		/* Each call site is named once. */
		if (entry && !memcmp(&taker.stack, &entry->taker.stack, sizeof(taker.stack)) &&
		    (program ? !memcmp(entry->taker.name, program, TASK_COMM_LEN) :
			       entry->taker.sort != SOCSTAT_HOLDER_PROGRAM))
			return;
	}
	entry = update(dev);
	if (!entry)
		return;
	entry->taker = taker;
	socstat_taker_resolve(&entry->taker);
}

/* Fires at every get, with the device's power.lock held and the count already raised. */
static void on_resume(void *data, struct device *dev, int flags)
{
	bool is_forbidden = !dev->power.runtime_auto;
	int users = atomic_read(&dev->power.usage_count) - is_forbidden;
	struct socstat_device *entry;
	unsigned long irq_flags;

	/* RPM_NOWAIT alone is the worker that carries out an earlier request. */
	if ((users > 1 && !(is_forbidden && !flags)) || flags == RPM_NOWAIT)
		return;
	/* A CPU's own power domain, on the way out of each deep idle. */
	if (is_idle_task(current) && in_task())
		return;

	raw_spin_lock_irqsave(&socstat_devices.lock, irq_flags);
	entry = is_forbidden ? socstat_device_find(dev) : NULL;
	if (is_forbidden && !(entry && entry->is_forbidden)) {
		entry = update(dev);
		if (entry && !users)
			entry->taker = (struct socstat_taker){};
	} else if (users <= 1) {
		take(dev, flags);
	}
	raw_spin_unlock_irqrestore(&socstat_devices.lock, irq_flags);
}

static noinline void release(struct device *dev)
{
	struct socstat_device *entry;
	unsigned long flags;

	raw_spin_lock_irqsave(&socstat_devices.lock, flags);
	entry = update(dev);
	if (entry && !atomic_read(&dev->power.usage_count))
		entry->taker = (struct socstat_taker){};
	raw_spin_unlock_irqrestore(&socstat_devices.lock, flags);
}

/* These flags come only from pm_runtime_allow(), which holds the device's power.lock. */
static void on_usage(void *data, struct device *dev, int flags)
{
	if (flags == (RPM_AUTO | RPM_ASYNC))
		release(dev);
}

static void on_suspend(void *data, struct device *dev, int flags)
{
	/* The time from the last put to the suspend is the taker's, unless a child needs it. */
	if (flags & RPM_GET_PUT && atomic_read(&dev->power.child_count) &&
	    !dev->power.ignore_children)
		release(dev);
}

static void on_idle(void *data, struct device *dev, int flags)
{
	on_usage(data, dev, flags);
	on_suspend(data, dev, flags);
}

static const struct socstat_probe probes[] = {
	SOCSTAT_PROBE(rpm_resume, on_resume),
	SOCSTAT_PROBE(rpm_usage, on_usage),
	SOCSTAT_PROBE(rpm_suspend, on_suspend),
	SOCSTAT_PROBE(rpm_idle, on_idle),
};

int socstat_device_probes_attach(void (*added)(void))
{
	on_added = added;
	return socstat_probes_attach(probes, ARRAY_SIZE(probes));
}

void socstat_device_probes_detach(void)
{
	socstat_probes_detach(probes, ARRAY_SIZE(probes));
}
