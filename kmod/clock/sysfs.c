// SPDX-License-Identifier: GPL-2.0-only
/* /sys/kernel/socstat/clock/, and the files beside it that are about clocks. */
#include <linux/sysfs.h>

#include "clock/inventory/inventory.h"
#include "clock/kinds.h"
#include "clock/source.h"
#include "clock/sysfs.h"
#include "core/object.h"
#include "core/probe_work.h"
#include "socstat/escape.h"

/* What a clock had before the last update of its folder that succeeded. */
enum {
	HAS_TOTALS = 1,
	HAS_LABEL = 2,
	HAS_ACTIVITY = 4,
};

static struct kobject *root_kobj, *clock_kobj, *class_kobjs[SOCSTAT_CLOCK_CLASSES];

/* Only this changes the folders, until exit has cancelled it. */
static struct socstat_probe_work folder_work;

static void update_folder(struct socstat_clock *clock)
{
	char name[SOCSTAT_ESCAPED_SIZE(SOCSTAT_NAME_MAX)];
	u8 state = HAS_TOTALS | (socstat_clock_label(clock) ? HAS_LABEL : 0) |
		   (READ_ONCE(clock->activity) ? HAS_ACTIVITY : 0);

	if (clock->folder_state == state)
		return;
	if (!clock->folder) {
		socstat_escape(name, sizeof(name), clock->name);
		clock->folder = socstat_object_create(&socstat_clock_kind, clock,
						      class_kobjs[clock->clock_class], name);
	}
	if (clock->folder && !socstat_object_update(clock->folder))
		clock->folder_state = state;
}

/* A folder that fails for lack of memory is tried again when the next clock appears. */
static void update_folders(struct work_struct *work)
{
	struct socstat_clock *clock;

	socstat_for_each_clock(clock) {
		/* Clocks may appear faster than their folders do. */
		socstat_clocks_grow();
		update_folder(clock);
	}
}

void socstat_clock_sysfs_update(void)
{
	socstat_probe_work_queue(&folder_work);
}

void socstat_clock_sysfs_flush(void)
{
	socstat_probe_work_run(&folder_work);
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
}

int socstat_clock_sysfs_init(struct kobject *root)
{
	int clock_class, err = -ENOMEM;

	root_kobj = root;
	socstat_probe_work_init(&folder_work, update_folders, false);
	clock_kobj = kobject_create_and_add("clock", root);
	if (!clock_kobj)
		goto remove_tree;
	for (clock_class = 0; clock_class < SOCSTAT_CLOCK_CLASSES; clock_class++) {
		class_kobjs[clock_class] =
			kobject_create_and_add(socstat_clock_class_name(clock_class), clock_kobj);
		if (!class_kobjs[clock_class])
			goto remove_tree;
	}
	err = sysfs_create_group(root, &root_group);
	if (err)
		goto remove_tree;
	err = socstat_inventory_sysfs_init(root);
	if (!err)
		return 0;

	sysfs_remove_group(root, &root_group);
remove_tree:
	remove_tree();
	return err;
}

void socstat_clock_sysfs_exit(void)
{
	struct socstat_clock *clock;

	socstat_probe_work_cancel(&folder_work);
	socstat_for_each_clock(clock)
		socstat_object_remove(clock->folder);
	socstat_inventory_sysfs_exit(root_kobj);
	sysfs_remove_group(root_kobj, &root_group);
	remove_tree();
}
