/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef SOCSTAT_COMPAT_CGROUP_H
#define SOCSTAT_COMPAT_CGROUP_H

#include <linux/cgroup.h>
#include <linux/version.h>

/* The GKI doesn't export what it takes to list the cgroups. */
#if defined(CONFIG_CGROUPS) && !defined(SOCSTAT_GKI)
#define SOCSTAT_HAS_CGROUPS 1

/* A cgroup is its own ancestor at its own level. The ids became pointers in 6.1. */
static inline u64 socstat_ancestor_id(struct cgroup *cgroup, unsigned int level)
{
#if LINUX_VERSION_CODE >= KERNEL_VERSION(6, 1, 0)
	return cgroup_id(cgroup->ancestors[level]);
#else
	return cgroup->ancestor_ids[level];
#endif
}

#else
#define SOCSTAT_HAS_CGROUPS 0
#endif

#endif
