// SPDX-License-Identifier: GPL-2.0-only
/* /sys/kernel/socstat/clock/, and the two files beside it that are about clocks. */
#include <linux/irq_work.h>
#include <linux/mm.h>
#include <linux/slab.h>
#include <linux/sysfs.h>
#include <linux/workqueue.h>

#include "clock/kinds.h"
#include "clock/source.h"
#include "clock/sysfs.h"
#include "core/object.h"
#include "socstat/escape.h"

struct folder {
	struct socstat_object *object;
	bool complete; /* the last update succeeded */
	bool has_activity; /* the clock did before that update */
	const char *label; /* likewise, its label */
};

static struct kobject *root_kobj, *clock_kobj, *class_kobjs[SOCSTAT_CLOCK_CLASSES];

/* Indexed by slot. Only folder_work changes them, until exit has cancelled it. */
static struct folder *folders;

static void update_folder(struct folder *folder, struct socstat_clock *clock)
{
	char name[SOCSTAT_ESCAPED_SIZE(SOCSTAT_NAME_MAX)];
	const char *label = socstat_clock_label(clock);
	bool has_activity = READ_ONCE(clock->activity);

	if (folder->complete && folder->label == label && folder->has_activity == has_activity)
		return;
	if (!folder->object) {
		socstat_escape(name, sizeof(name), clock->name);
		folder->object = socstat_object_create(&socstat_clock_kind, clock,
						       class_kobjs[clock->clock_class], name);
	}
	folder->label = label;
	folder->has_activity = has_activity;
	folder->complete = folder->object && !socstat_object_update(folder->object);
}

/* A folder that fails for lack of memory is tried again when the next clock appears. */
static void update_folders(struct work_struct *work)
{
	struct socstat_clock *clock;

	socstat_for_each_clock(clock)
		update_folder(&folders[clock->slot], clock);
}

static DECLARE_WORK(folder_work, update_folders);

/* A probe may hold a runqueue's lock, and so can't wake a worker itself. */
static struct irq_work folder_irq_work;

static void queue_folder_work(struct irq_work *work)
{
	schedule_work(&folder_work);
}

void socstat_clock_sysfs_update(void)
{
	irq_work_queue(&folder_irq_work);
}

void socstat_clock_sysfs_flush(void)
{
	schedule_work(&folder_work);
	flush_work(&folder_work);
}

static ssize_t suspended_ns_show(struct kobject *kobj, struct kobj_attribute *attr, char *buf)
{
	return sysfs_emit(buf, "%llu\n", socstat_suspended_ns());
}

static ssize_t dropped_events_show(struct kobject *kobj, struct kobj_attribute *attr,
				   char *buf)
{
	int clock_class, length = 0;

	for (clock_class = 0; clock_class < SOCSTAT_CLOCK_CLASSES; clock_class++)
		length += sysfs_emit_at(buf, length, "%s %llu\n",
					socstat_clock_class_name(clock_class),
					socstat_clocks_dropped(clock_class));
	return length;
}

static struct kobj_attribute suspended_ns_attribute = __ATTR_RO(suspended_ns);
static struct kobj_attribute dropped_events_attribute = __ATTR_RO(dropped_events);

static struct attribute *root_attrs[] = {
	&suspended_ns_attribute.attr,
	&dropped_events_attribute.attr,
	NULL,
};

static const struct attribute_group root_group = { .attrs = root_attrs };

static void remove_tree(void)
{
	int clock_class;

	for (clock_class = 0; clock_class < SOCSTAT_CLOCK_CLASSES; clock_class++)
		kobject_put(class_kobjs[clock_class]);
	kobject_put(clock_kobj);
	kvfree(folders);
}

int socstat_clock_sysfs_init(struct kobject *root)
{
	int clock_class, err = -ENOMEM;

	root_kobj = root;
	init_irq_work(&folder_irq_work, queue_folder_work);
	folders = kvcalloc(socstat_clocks_slots(), sizeof(*folders), GFP_KERNEL);
	clock_kobj = kobject_create_and_add("clock", root);
	if (!folders || !clock_kobj)
		goto remove_tree;
	for (clock_class = 0; clock_class < SOCSTAT_CLOCK_CLASSES; clock_class++) {
		class_kobjs[clock_class] =
			kobject_create_and_add(socstat_clock_class_name(clock_class), clock_kobj);
		if (!class_kobjs[clock_class])
			goto remove_tree;
	}
	err = sysfs_create_group(root, &root_group);
	if (!err)
		return 0;

remove_tree:
	remove_tree();
	return err;
}

void socstat_clock_sysfs_exit(void)
{
	struct socstat_clock *clock;

	/* The irq_work queues folder_work, so wait for the irq_work first. */
	irq_work_sync(&folder_irq_work);
	cancel_work_sync(&folder_work);

	socstat_for_each_clock(clock)
		socstat_object_remove(folders[clock->slot].object);
	sysfs_remove_group(root_kobj, &root_group);
	remove_tree();
}
