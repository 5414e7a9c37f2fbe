// SPDX-License-Identifier: GPL-2.0-only
/* /sys/kernel/socstat/clock/, and the two files beside it that are about clocks. */
#include <linux/irq_work.h>
#include <linux/mm.h>
#include <linux/slab.h>
#include <linux/sysfs.h>
#include <linux/workqueue.h>

#include "clock/attributes.h"
#include "compat/kobject.h"
#include "socstat/escape.h"
#include "clock/source.h"
#include "clock/views.h"

struct folder {
	struct kobject kobj;
	struct socstat_clock *clock;
	bool has_label;
};

static struct kobject *root_kobj, *clock_kobj, *class_kobjs[SOCSTAT_CLOCK_CLASSES];

/* By slot. Only the work changes them, until exit has cancelled it. */
static struct folder **folders;

static ssize_t folder_show(struct kobject *kobj, struct attribute *attr, char *buf)
{
	return socstat_attribute_show(container_of(kobj, struct folder, kobj)->clock, attr, buf);
}

static void folder_release(struct kobject *kobj)
{
	kfree(container_of(kobj, struct folder, kobj));
}

static const struct sysfs_ops folder_ops = { .show = folder_show };

static socstat_kobj_type folder_type = {
	.release = folder_release,
	.sysfs_ops = &folder_ops,
};

static struct folder *make_folder(struct socstat_clock *clock)
{
	char name[SOCSTAT_ESCAPED_SIZE(SOCSTAT_NAME_MAX)];
	struct folder *folder;

	folder = kzalloc(sizeof(*folder), GFP_KERNEL);
	if (!folder)
		return NULL;
	folder->clock = clock;
	if (kobject_init_and_add(&folder->kobj, &folder_type, class_kobjs[clock->clock_class], "%s",
				 socstat_escape(name, sizeof(name), clock->name)) ||
	    socstat_attributes_create(&folder->kobj, clock)) {
		kobject_put(&folder->kobj);
		return NULL;
	}
	return folder;
}

/* What fails for lack of memory is tried again when the next clock appears. */
static void make_folders(struct work_struct *work)
{
	struct socstat_clock *clock;
	struct folder *folder;

	socstat_for_each_clock(clock) {
		if (!folders[clock->slot])
			folders[clock->slot] = make_folder(clock);
		folder = folders[clock->slot];
		if (!folder || folder->has_label || !socstat_clock_label(clock))
			continue;
		folder->has_label = !socstat_attributes_create_label(&folder->kobj, clock);
	}
}

static DECLARE_WORK(folder_work, make_folders);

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

	/* In this order: the first queues the second, which makes folders. */
	irq_work_sync(&folder_irq_work);
	cancel_work_sync(&folder_work);

	/* Removal waits for readers, so the clocks can be freed afterwards. */
	socstat_for_each_clock(clock) {
		if (!folders[clock->slot])
			continue;
		kobject_del(&folders[clock->slot]->kobj);
		kobject_put(&folders[clock->slot]->kobj);
	}
	sysfs_remove_group(root_kobj, &root_group);
	remove_tree();
}
