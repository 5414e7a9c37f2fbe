// SPDX-License-Identifier: GPL-2.0-only
#include <linux/cred.h>
#include <linux/moduleparam.h>
#include <linux/printk.h>

#include "core/access.h"

static unsigned int counter_gid;
module_param_named(gid, counter_gid, uint, 0444);
MODULE_PARM_DESC(gid, "Group that may read GPU and CPU counters (default: root's)");

int socstat_access_init(void)
{
	if (gid_valid(KGIDT_INIT(counter_gid)))
		return 0;
	pr_err("gid=%u is not a group id\n", counter_gid);
	return -EINVAL;
}

bool socstat_may_read_counters(void)
{
	return uid_eq(current_fsuid(), GLOBAL_ROOT_UID) ||
	       in_group_p(KGIDT_INIT(counter_gid));
}

void socstat_counter_ownership(socstat_owned_kobject *kobj, kuid_t *uid,
			       kgid_t *gid)
{
	*uid = GLOBAL_ROOT_UID;
	*gid = KGIDT_INIT(counter_gid);
}
