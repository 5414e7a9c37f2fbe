/* SPDX-License-Identifier: GPL-2.0-only */
/* Who may read GPU and CPU counters, which are side channels. */
#ifndef SOCSTAT_ACCESS_H
#define SOCSTAT_ACCESS_H

#include <linux/uidgid.h>

#include "compat/kobject.h"

#define SOCSTAT_COUNTER_MODE 0440

int socstat_access_init(void);

/* Is the current task root, or in the group of the gid parameter? */
bool socstat_may_read_counters(void);

/* The get_ownership method of a kobj_type whose files hold counters. */
void socstat_counter_ownership(socstat_owned_kobject *kobj, kuid_t *uid,
			       kgid_t *gid);

#endif
