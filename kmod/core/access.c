// SPDX-License-Identifier: GPL-2.0-only
#include <linux/cred.h>
#include <linux/moduleparam.h>
#include <linux/printk.h>

#include "compat/gki.h"
#include "core/access.h"

static unsigned int counter_gid;
module_param_named(gid, counter_gid, uint, 0444);
MODULE_PARM_DESC(gid, "Group that may read GPU and CPU counters (default: root's)");

int socstat_access_init(void)
{
	if (gid_valid(socstat_counter_gid()))
		return 0;
	pr_err("gid=%u is not a group id\n", counter_gid);
	return -EINVAL;
}

bool socstat_may_read_counters(void)
{
	return uid_eq(current_fsuid(), GLOBAL_ROOT_UID) ||
	       socstat_in_group_p(socstat_counter_gid());
}

kgid_t socstat_counter_gid(void)
{
	return KGIDT_INIT(counter_gid);
}
