// SPDX-License-Identifier: GPL-2.0-only
/* /sys/kernel/socstat/cpu/ */
#include <linux/cpumask.h>
#include <linux/slab.h>
#include <linux/sysfs.h>

#include "core/access.h"
#include "pmu/counters.h"
#include "pmu/views.h"

struct folder {
	struct kobject kobj;
	struct socstat_pmu_cpu *cpu;
	DECLARE_BITMAP(has_file, SOCSTAT_PMU_SLOTS);
};

static struct kobject *cpu_kobj;
static struct folder **folders; /* by CPU */

static struct attribute core_type_attribute = { .name = "core_type", .mode = 0444 };
static struct attribute status_attribute = { .name = "status", .mode = 0444 };
static struct attribute times_attribute = { .name = "times_ns", .mode = SOCSTAT_COUNTER_MODE };
static struct attribute count_attributes[SOCSTAT_PMU_SLOTS];

static struct attribute *folder_attrs[] = {
	&core_type_attribute,
	&status_attribute,
	&times_attribute,
	NULL,
};

static const struct attribute_group folder_group = { .attrs = folder_attrs };

static ssize_t show_times(const struct socstat_pmu_cpu *cpu, char *buf)
{
	const struct socstat_pmu_reading *sum;
	unsigned int slot;
	int length = 0;

	for (slot = 0; slot < socstat_pmu_selection.slots; slot++) {
		sum = &cpu->counters[slot].total.sum;
		if (cpu->counters[slot].known)
			length += sysfs_emit_at(buf, length, "%s %llu %llu\n",
						socstat_pmu_events[slot].name, sum->enabled_ns,
						sum->running_ns);
	}
	return length;
}

static ssize_t show_locked(struct socstat_pmu_cpu *cpu, struct attribute *attr, char *buf)
{
	const struct socstat_pmu_counter *counter;

	if (attr == &core_type_attribute)
		return *cpu->core_type ? sysfs_emit(buf, "%s\n", cpu->core_type) : -ENODATA;
	if (attr == &status_attribute)
		return socstat_pmu_status_of_cpu(cpu, buf);

	socstat_pmu_refresh(cpu);
	if (attr == &times_attribute)
		return show_times(cpu, buf);
	counter = &cpu->counters[attr - count_attributes];
	return counter->known ? sysfs_emit(buf, "%llu\n", counter->total.sum.count) : -ENODATA;
}

static ssize_t folder_show(struct kobject *kobj, struct attribute *attr, char *buf)
{
	ssize_t length;

	mutex_lock(&socstat_pmu_lock);
	length = show_locked(container_of(kobj, struct folder, kobj)->cpu, attr, buf);
	mutex_unlock(&socstat_pmu_lock);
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
	.get_ownership = socstat_counter_ownership,
};

/* What fails for lack of memory is tried again when the counter is next opened. */
void socstat_pmu_sysfs_add(unsigned int cpu, unsigned int slot)
{
	struct attribute *attr = &count_attributes[slot];
	struct folder *folder = folders[cpu];

	lockdep_assert_held(&socstat_pmu_lock);
	if (test_bit(slot, folder->has_file))
		return;
	attr->name = socstat_pmu_events[slot].name;
	attr->mode = SOCSTAT_COUNTER_MODE;
	if (!sysfs_create_file(&folder->kobj, attr))
		__set_bit(slot, folder->has_file);
}

static int make_folder(unsigned int cpu)
{
	struct folder *folder;

	folder = kzalloc(sizeof(*folder), GFP_KERNEL);
	if (!folder)
		return -ENOMEM;
	folder->cpu = socstat_pmu_cpu(cpu);
	folders[cpu] = folder;
	return kobject_init_and_add(&folder->kobj, &folder_type, cpu_kobj, "cpu%u", cpu) ?:
	       sysfs_create_group(&folder->kobj, &folder_group);
}

int socstat_pmu_sysfs_init(struct kobject *root)
{
	unsigned int cpu;
	int err;

	folders = kcalloc(nr_cpu_ids, sizeof(*folders), GFP_KERNEL);
	if (!folders)
		return -ENOMEM;
	cpu_kobj = kobject_create_and_add("cpu", root);
	err = cpu_kobj ? 0 : -ENOMEM;
	for_each_possible_cpu(cpu)
		err = err ?: make_folder(cpu);
	if (err)
		socstat_pmu_sysfs_exit();
	return err;
}

/* Removal waits for readers, so the totals can be freed afterwards. */
void socstat_pmu_sysfs_exit(void)
{
	unsigned int cpu;

	for_each_possible_cpu(cpu) {
		if (!folders[cpu])
			continue;
		if (folders[cpu]->kobj.state_in_sysfs)
			kobject_del(&folders[cpu]->kobj);
		kobject_put(&folders[cpu]->kobj);
	}
	kobject_put(cpu_kobj);
	kfree(folders);
}
