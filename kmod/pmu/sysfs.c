// SPDX-License-Identifier: GPL-2.0-only
#include <linux/cpumask.h>
#include <linux/slab.h>

#include "core/object.h"
#include "pmu/counters.h"
#include "pmu/kinds.h"
#include "pmu/sysfs.h"

static struct kobject *cpu_kobj;
static struct socstat_object **folders; /* indexed by CPU */

/* A file that fails for lack of memory is tried again when a counter is next opened. */
void socstat_pmu_sysfs_update(unsigned int cpu)
{
	socstat_object_update(folders[cpu]);
}

static int create_folder(unsigned int cpu)
{
	char name[sizeof("cpu4294967295")];
	int err;

	snprintf(name, sizeof(name), "cpu%u", cpu);
	folders[cpu] = socstat_object_create(&socstat_pmu_cpu_kind, socstat_pmu_cpu(cpu), cpu_kobj,
					     name);
	if (!folders[cpu])
		return -ENOMEM;
	mutex_lock(&socstat_pmu_lock);
	err = socstat_object_update(folders[cpu]);
	mutex_unlock(&socstat_pmu_lock);
	return err;
}

int socstat_pmu_sysfs_init(struct kobject *root)
{
	unsigned int cpu;
	int err;

	socstat_pmu_kinds_init();
	folders = kcalloc(nr_cpu_ids, sizeof(*folders), GFP_KERNEL);
	if (!folders)
		return -ENOMEM;
	cpu_kobj = kobject_create_and_add("cpu", root);
	err = cpu_kobj ? 0 : -ENOMEM;
	for_each_possible_cpu(cpu)
		err = err ?: create_folder(cpu);
	if (err)
		socstat_pmu_sysfs_exit();
	return err;
}

void socstat_pmu_sysfs_exit(void)
{
	unsigned int cpu;

	for_each_possible_cpu(cpu)
		socstat_object_remove(folders[cpu]);
	kobject_put(cpu_kobj);
	kfree(folders);
}
