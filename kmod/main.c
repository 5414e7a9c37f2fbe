// SPDX-License-Identifier: GPL-2.0-only
/* Starts and stops everything, and owns the top of the sysfs tree. */
#include <linux/kobject.h>
#include <linux/module.h>
#include <linux/sysfs.h>

#include "core/access.h"
#include "core/accumulator.h"
#include "core/session.h"
#include "core/snapshot.h"
#include "core/snapshot_file.h"
#include "core/source.h"
#include "core/switch.h"
#include "core/symbol.h"
#include "core/task_cgroup.h"
#include "socstat/version.h"

static const struct socstat_accumulator *const accumulators[] = {
	&socstat_clock_accumulator,
	&socstat_engine_accumulator, /* which hears the jobs of a Mali too */
	&socstat_mali_accumulator,
	&socstat_pmu_accumulator,
	&socstat_cgroup_accumulator,
	&socstat_thermal_accumulator,
	&socstat_device_accumulator,
	&socstat_wakeup_accumulator,
	&socstat_firmware_accumulator,
};

static struct kobject *root;

static ssize_t session_show(struct kobject *kobj, struct kobj_attribute *attr,
			    char *buf)
{
	return sysfs_emit(buf, "%s\n", socstat_session_id());
}

static ssize_t status_show(struct kobject *kobj, struct kobj_attribute *attr,
			   char *buf)
{
	socstat_sources_prepare(false);
	return socstat_status_show(buf);
}

static struct kobj_attribute session_attribute = __ATTR_RO(session);
static struct kobj_attribute status_attribute = __ATTR_RO(status);

static struct attribute *root_attributes[] = {
	&session_attribute.attr,
	&status_attribute.attr,
	NULL,
};

static const struct attribute_group root_group = { .attrs = root_attributes };

/* Stop the first @count accumulators. */
static void stop_accumulators(size_t count)
{
	socstat_switch_lock();
	while (count--) {
		const struct socstat_accumulator *accumulator = accumulators[count];

		socstat_sources_stop(accumulator->sources, accumulator->source_count);
		if (accumulator->exit)
			accumulator->exit();
	}
	socstat_switch_unlock(false);
}

static int start_accumulators(void)
{
	size_t count;
	int err = 0;

	socstat_switch_lock();
	for (count = 0; count < ARRAY_SIZE(accumulators); count++) {
		const struct socstat_accumulator *accumulator = accumulators[count];

		err = accumulator->init ? accumulator->init(root) : 0;
		if (err)
			break;
		socstat_sources_start(accumulator->sources, accumulator->source_count);
		if (accumulator->started)
			accumulator->started();
	}
	socstat_switch_unlock(!err);
	if (err)
		stop_accumulators(count);
	return err;
}

static int __init socstat_init(void)
{
	int err;

	err = socstat_access_init() ?: socstat_task_cgroup_init() ?: socstat_symbols_init();
	if (err)
		return err;
	socstat_session_init();

	root = kobject_create_and_add("socstat", kernel_kobj);
	err = root ? start_accumulators() : -ENOMEM;
	if (err)
		goto put_root;
	err = sysfs_create_group(root, &root_group);
	if (err)
		goto stop_accumulators;
	socstat_snapshot_init(accumulators, ARRAY_SIZE(accumulators));
	/* This is last, since a load that fails frees the module even if a snapshot is open. */
	err = socstat_snapshot_file_init();
	if (err)
		goto remove_group;
	return 0;

remove_group:
	sysfs_remove_group(root, &root_group);
stop_accumulators:
	stop_accumulators(ARRAY_SIZE(accumulators));
put_root:
	kobject_put(root);
	socstat_symbols_exit();
	return err;
}

static void __exit socstat_exit(void)
{
	socstat_snapshot_file_exit();
	sysfs_remove_group(root, &root_group);
	stop_accumulators(ARRAY_SIZE(accumulators));
	kobject_put(root);
	socstat_symbols_exit();
}

/* When built in, after the buses, PMUs and classes that the sources use. */
late_initcall(socstat_init);
module_exit(socstat_exit);

MODULE_DESCRIPTION("Clock residency, Mali GPU counters and CPU counters");
MODULE_LICENSE("GPL");
MODULE_VERSION(SOCSTAT_VERSION);
