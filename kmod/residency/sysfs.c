// SPDX-License-Identifier: GPL-2.0-only
/* /sys/kernel/socstat/clock/, and the two files beside it that are about clocks. */
#include <linux/irq_work.h>
#include <linux/mm.h>
#include <linux/slab.h>
#include <linux/sysfs.h>
#include <linux/workqueue.h>

#include "compat/kobject.h"
#include "escape.h"
#include "source.h"
#include "views.h"

struct folder {
	struct kobject kobj;
	struct socstat_clock *clock;
	bool has_label;
};

struct clock_attribute {
	struct attribute attr;
	ssize_t (*show)(struct socstat_clock *clock, const struct socstat_reading *reading,
			char *buf);
};

#define CLOCK_ATTRIBUTE(name) \
	static struct clock_attribute name##_attribute = __ATTR_RO(name)

#define NUMBER_ATTRIBUTE(name, value)							\
	static ssize_t name##_show(struct socstat_clock *clock,				\
				   const struct socstat_reading *reading, char *buf)	\
	{										\
		return sysfs_emit(buf, "%llu\n", value);				\
	}										\
	CLOCK_ATTRIBUTE(name)

static struct kobject *root_kobj, *clock_kobj, *source_kobjs[SOCSTAT_SOURCES];

/* By slot. Only the work changes them, until exit has cancelled it. */
static struct folder **folders;

static ssize_t residency_ns_show(struct socstat_clock *clock,
				 const struct socstat_reading *reading, char *buf)
{
	const struct socstat_ledger *ledger = &reading->ledger;
	int length = 0;
	u32 i;

	BUILD_BUG_ON(SOCSTAT_RATES * 2 * sizeof("18446744073709551615") >= PAGE_SIZE);
	for (i = SOCSTAT_BUCKET_FIRST_RATE; i < ledger->end; i++)
		length += sysfs_emit_at(buf, length, "%llu %llu\n", ledger->buckets[i].rate,
					ledger->buckets[i].ns);
	return length;
}
CLOCK_ATTRIBUTE(residency_ns);

/* An error, since a shell's arithmetic would take any word for zero. */
static ssize_t emit_rate(char *buf, u64 rate)
{
	return rate == SOCSTAT_RATE_UNKNOWN ? -ENODATA : sysfs_emit(buf, "%llu\n", rate);
}

static ssize_t rate_show(struct socstat_clock *clock, const struct socstat_reading *reading,
			 char *buf)
{
	return emit_rate(buf, socstat_ledger_rate(&reading->ledger));
}
CLOCK_ATTRIBUTE(rate);

static ssize_t top_rate_show(struct socstat_clock *clock,
			     const struct socstat_reading *reading, char *buf)
{
	return emit_rate(buf, reading->top_rate ?: SOCSTAT_RATE_UNKNOWN);
}
CLOCK_ATTRIBUTE(top_rate);

static ssize_t label_show(struct socstat_clock *clock, const struct socstat_reading *reading,
			  char *buf)
{
	char escaped[SOCSTAT_ESCAPED_SIZE(SOCSTAT_NAME_MAX)];

	return sysfs_emit(buf, "%s\n",
			  socstat_escape(escaped, sizeof(escaped), socstat_clock_label(clock)));
}
CLOCK_ATTRIBUTE(label);

static struct clock_attribute cpus_attribute = {
	.attr = { .name = "cpus", .mode = 0444 },
	.show = label_show,
};

NUMBER_ATTRIBUTE(transitions, reading->ledger.transitions);
NUMBER_ATTRIBUTE(other_ns, reading->ledger.buckets[SOCSTAT_BUCKET_OTHER].ns);
NUMBER_ATTRIBUTE(unknown_ns, reading->ledger.buckets[SOCSTAT_BUCKET_UNKNOWN].ns);
NUMBER_ATTRIBUTE(total_ns, socstat_ledger_total(&reading->ledger));

static struct attribute *clock_attrs[] = {
	&residency_ns_attribute.attr,
	&rate_attribute.attr,
	&transitions_attribute.attr,
	&other_ns_attribute.attr,
	&unknown_ns_attribute.attr,
	&total_ns_attribute.attr,
	NULL,
};

static struct attribute *scaled_attrs[] = {
	&top_rate_attribute.attr,
	NULL,
};

static const struct attribute_group clock_group = { .attrs = clock_attrs };
static const struct attribute_group scaled_group = { .attrs = scaled_attrs };

static const struct attribute_group **const groups_of[SOCSTAT_SOURCES] = {
	[SOCSTAT_CLK] = (const struct attribute_group *[]){ &clock_group, NULL },
	[SOCSTAT_CPUFREQ] = (const struct attribute_group *[]){ &clock_group, &scaled_group, NULL },
	[SOCSTAT_DEVFREQ] = (const struct attribute_group *[]){ &clock_group, &scaled_group, NULL },
	[SOCSTAT_VENDOR] = (const struct attribute_group *[]){ &clock_group, NULL },
};

static ssize_t folder_show(struct kobject *kobj, struct attribute *attr, char *buf)
{
	struct socstat_clock *clock = container_of(kobj, struct folder, kobj)->clock;
	struct socstat_reading *reading;
	ssize_t length;

	reading = kmalloc(sizeof(*reading), GFP_KERNEL);
	if (!reading)
		return -ENOMEM;
	socstat_clock_read(clock, reading);
	length = container_of(attr, struct clock_attribute, attr)->show(clock, reading, buf);
	kfree(reading);
	return length;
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
	if (kobject_init_and_add(&folder->kobj, &folder_type, source_kobjs[clock->source], "%s",
				 socstat_escape(name, sizeof(name), clock->name)) ||
	    sysfs_create_groups(&folder->kobj, groups_of[clock->source])) {
		kobject_put(&folder->kobj);
		return NULL;
	}
	return folder;
}

/* What fails for lack of memory is tried again when the next clock appears. */
static void make_folders(struct work_struct *work)
{
	struct socstat_clock *clock;
	struct attribute *label;
	struct folder *folder;

	socstat_for_each_clock(clock) {
		if (!folders[clock->slot])
			folders[clock->slot] = make_folder(clock);
		folder = folders[clock->slot];
		if (!folder || folder->has_label || !socstat_clock_label(clock))
			continue;
		label = clock->source == SOCSTAT_CPUFREQ ? &cpus_attribute.attr :
							   &label_attribute.attr;
		folder->has_label = !sysfs_create_file(&folder->kobj, label);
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
	int source, length = 0;

	for (source = 0; source < SOCSTAT_SOURCES; source++)
		length += sysfs_emit_at(buf, length, "%s %llu\n", socstat_source_names[source],
					socstat_clocks_dropped(source));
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
	int source;

	for (source = 0; source < SOCSTAT_SOURCES; source++)
		kobject_put(source_kobjs[source]);
	kobject_put(clock_kobj);
	kvfree(folders);
}

int socstat_clock_sysfs_init(struct kobject *root)
{
	int source, err = -ENOMEM;

	root_kobj = root;
	init_irq_work(&folder_irq_work, queue_folder_work);
	folders = kvcalloc(socstat_clocks_limit(), sizeof(*folders), GFP_KERNEL);
	clock_kobj = kobject_create_and_add("clock", root);
	if (!folders || !clock_kobj)
		goto remove_tree;
	for (source = 0; source < SOCSTAT_SOURCES; source++) {
		source_kobjs[source] = kobject_create_and_add(socstat_source_names[source],
							      clock_kobj);
		if (!source_kobjs[source])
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
