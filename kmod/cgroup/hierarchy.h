/* SPDX-License-Identifier: GPL-2.0-only */
/* Follows the cgroup v2 hierarchy: which cgroups there are, and which one a task is in. */
#ifndef SOCSTAT_CGROUP_HIERARCHY_H
#define SOCSTAT_CGROUP_HIERARCHY_H

#include <linux/cgroup.h>

#include "cgroup/rows.h"
#include "compat/cgroup.h"

/**
 * struct socstat_hierarchy_events - called with interrupts off
 * @moved: @task, or its whole thread group, is now in another cgroup
 * @rows_changed: a row may be ready to collect, or a cgroup has found none
 */
struct socstat_hierarchy_events {
	void (*moved)(struct task_struct *task);
	void (*rows_changed)(void);
};

#if SOCSTAT_HAS_CGROUPS

/* The row of the cgroup that @task is in, or of its ancestor at @depth. Interrupts are off. */
static __always_inline u16 socstat_row_of_cgroup(struct task_struct *task, unsigned int depth)
{
	struct cgroup *cgroup = rcu_dereference_sched(task->cgroups)->dfl_cgrp;
	unsigned int level = min_t(unsigned int, cgroup->level, depth);
	u16 row = socstat_row_find(socstat_ancestor_id(cgroup, level));

	/* A task that is exiting can outlast its cgroup's row. */
	while (unlikely(row == SOCSTAT_ROW_NONE) && level && !(cgroup->self.flags & CSS_ONLINE))
		row = socstat_row_find(socstat_ancestor_id(cgroup, --level));
	return row == SOCSTAT_ROW_NONE ? SOCSTAT_ROW_OTHER : row;
}

/* All three may sleep. The start gives a row to each cgroup that exists, down to @depth. */
int socstat_hierarchy_start(unsigned int depth, const struct socstat_hierarchy_events *events);
void socstat_hierarchy_stop(void);

/* Gives rows to the cgroups that have none, as far as there is room. */
void socstat_hierarchy_retry(void);

#else

static inline u16 socstat_row_of_cgroup(struct task_struct *task, unsigned int depth)
{
	return SOCSTAT_ROW_OTHER;
}

static inline int socstat_hierarchy_start(unsigned int depth,
					  const struct socstat_hierarchy_events *events)
{
	return -EOPNOTSUPP;
}

static inline void socstat_hierarchy_stop(void)
{
}

static inline void socstat_hierarchy_retry(void)
{
}

#endif

#endif
