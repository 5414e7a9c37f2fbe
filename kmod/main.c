// SPDX-License-Identifier: GPL-2.0-only
/* Starts and stops everything, and owns the top of the sysfs tree. */
#include <linux/kobject.h>
#include <linux/module.h>
#include <linux/sysfs.h>

#include "core/access.h"
#include "core/accumulator.h"
#include "core/session.h"
#include "core/snapshot.h"
#include "core/status.h"
#include "socstat/version.h"

static struct kobject *root;

static ssize_t session_show(struct kobject *kobj, struct kobj_attribute *attr,
			    char *buf)
{
	return sysfs_emit(buf, "%016llx\n", socstat_session_id());
}

static ssize_t status_show(struct kobject *kobj, struct kobj_attribute *attr,
			   char *buf)
{
	return socstat_status_format(buf, "");
}

static struct kobj_attribute session_attribute = __ATTR_RO(session);
static struct kobj_attribute status_attribute = __ATTR_RO(status);

static struct attribute *root_attributes[] = {
	&session_attribute.attr,
	&status_attribute.attr,
	NULL,
};

static const struct attribute_group root_group = { .attrs = root_attributes };

static int __init socstat_init(void)
{
	int err;

	err = socstat_access_init();
	if (err)
		return err;
	socstat_session_init();

	root = kobject_create_and_add("socstat", kernel_kobj);
	if (!root)
		return -ENOMEM;
	err = socstat_accumulators_init(root);
	if (err)
		goto put_root;
	err = sysfs_create_group(root, &root_group);
	if (err)
		goto exit_accumulators;
	/* Last: an open snapshot pins the module, but can't stop a failing load. */
	err = socstat_snapshot_init();
	if (err)
		goto remove_group;
	return 0;

remove_group:
	sysfs_remove_group(root, &root_group);
exit_accumulators:
	socstat_accumulators_exit();
put_root:
	kobject_put(root);
	return err;
}

static void __exit socstat_exit(void)
{
	socstat_snapshot_exit();
	sysfs_remove_group(root, &root_group);
	socstat_accumulators_exit();
	kobject_put(root);
}

/* When built in, after the buses, PMUs and classes that the sources use. */
late_initcall(socstat_init);
module_exit(socstat_exit);

MODULE_DESCRIPTION("Clock residency, Mali GPU counters and CPU counters");
MODULE_LICENSE("GPL");
MODULE_VERSION(SOCSTAT_VERSION);
