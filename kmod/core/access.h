/* SPDX-License-Identifier: GPL-2.0-only */
/* Who may read GPU and CPU counters. They are restricted, since they are side channels. */
#ifndef SOCSTAT_ACCESS_H
#define SOCSTAT_ACCESS_H

#include <linux/uidgid.h>

int socstat_access_init(void);

/* Is the current task root, or in the group of the gid parameter? */
bool socstat_may_read_counters(void);

kgid_t socstat_counter_gid(void);

#endif
