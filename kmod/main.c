// SPDX-License-Identifier: GPL-2.0-only
/* Starts and stops everything, and owns the top of the sysfs tree. */
#include <linux/kobject.h>
#include <linux/module.h>
#include <linux/sysfs.h>

#include "cgroup/accumulator.h"
#include "clock/accumulator.h"
#include "core/access.h"
#include "core/session.h"
#include "core/snapshot.h"
#include "core/snapshot_file.h"
#include "core/source.h"
#include "core/task_cgroup.h"
#include "mali/accumulator.h"
#include "pmu/accumulator.h"
#include "socstat/version.h"

static const struct socstat_accumulator *const accumulators[] = {
	&socstat_clock_accumulator,
	&socstat_mali_accumulator,
	&socstat_pmu_accumulator,
	&socstat_cgroup_accumulator,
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

/* Undo the init of the first @count accumulators. */
static void exit_accumulators(size_t count)
{
	while (count--)
		accumulators[count]->exit();
}

static int __init socstat_init(void)
{
	size_t count;
	int err;

	err = socstat_access_init() ?: socstat_task_cgroup_init();
	if (err)
		return err;
	socstat_session_init();

	root = kobject_create_and_add("socstat", kernel_kobj);
	if (!root)
		return -ENOMEM;
	for (count = 0; count < ARRAY_SIZE(accumulators); count++) {
		err = accumulators[count]->init(root);
		if (err)
			goto exit_accumulators;
	}
	err = sysfs_create_group(root, &root_group);
	if (err)
		goto exit_accumulators;
	socstat_snapshot_init(accumulators, count);
	/* This is last, since a load that fails frees the module even if a snapshot is open. */
	err = socstat_snapshot_file_init();
	if (err)
		goto remove_group;
	return 0;

remove_group:
	sysfs_remove_group(root, &root_group);
exit_accumulators:
	exit_accumulators(count);
	kobject_put(root);
	return err;
}

static void __exit socstat_exit(void)
{
	socstat_snapshot_file_exit();
	sysfs_remove_group(root, &root_group);
	exit_accumulators(ARRAY_SIZE(accumulators));
	kobject_put(root);
}

/* When built in, after the buses, PMUs and classes that the sources use. */
late_initcall(socstat_init);
module_exit(socstat_exit);

MODULE_DESCRIPTION("Clock residency, Mali GPU counters and CPU counters");
MODULE_LICENSE("GPL");
MODULE_VERSION(SOCSTAT_VERSION);
