// SPDX-License-Identifier: GPL-2.0-only
#include <linux/cgroup.h>
#include <linux/module.h>

#include "core/task_cgroup.h"

#define DEPTH_MAX 8

static unsigned int cgroup_depth = 2;
module_param(cgroup_depth, uint, 0444);
MODULE_PARM_DESC(cgroup_depth, "Levels of cgroups to tell apart (1 to 8; default 2)");

int socstat_task_cgroup_init(void)
{
	if (cgroup_depth && cgroup_depth <= DEPTH_MAX)
		return 0;
	pr_err("cgroup_depth=%u is not from 1 to %u\n", cgroup_depth, DEPTH_MAX);
	return -EINVAL;
}

unsigned int socstat_cgroup_depth(void)
{
	return cgroup_depth;
}

#ifdef CONFIG_CGROUPS

static struct cgroup *ancestor_at(struct cgroup *cgroup, unsigned int level)
{
	while (cgroup->level > level)
		cgroup = cgroup_parent(cgroup);
	return cgroup;
}

u64 socstat_task_cgroup_id(struct task_struct *task)
{
	u64 id;

	rcu_read_lock();
	id = cgroup_id(ancestor_at(task_dfl_cgroup(task), cgroup_depth));
	rcu_read_unlock();
	return id;
}

/* cgroup_path() locks against a rename, but a cgroup of v2 can't be renamed. */
u64 socstat_task_cgroup_path(struct task_struct *task, char path[SOCSTAT_PATH_SIZE])
{
	struct cgroup *cgroup;
	unsigned int level;
	size_t length = 0;
	u64 id;

	strscpy(path, "/", SOCSTAT_PATH_SIZE);
	rcu_read_lock();
	cgroup = ancestor_at(task_dfl_cgroup(task), cgroup_depth);
	for (level = 1; level <= cgroup->level && length < SOCSTAT_PATH_SIZE; level++)
		length += snprintf(path + length, SOCSTAT_PATH_SIZE - length, "/%s",
				   (const char __force *)ancestor_at(cgroup, level)->kn->name);
	id = cgroup_id(cgroup);
	rcu_read_unlock();
	return length < SOCSTAT_PATH_SIZE ? id : 0;
}

#else

#define ROOT_ID 1

u64 socstat_task_cgroup_id(struct task_struct *task)
{
	return ROOT_ID;
}

u64 socstat_task_cgroup_path(struct task_struct *task, char path[SOCSTAT_PATH_SIZE])
{
	strscpy(path, "/", SOCSTAT_PATH_SIZE);
	return ROOT_ID;
}

#endif
