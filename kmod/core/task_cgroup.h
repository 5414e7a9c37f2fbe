/* SPDX-License-Identifier: GPL-2.0-only */
/* The cgroup that a task's time is listed under: its own, or its ancestor at cgroup_depth. */
#ifndef SOCSTAT_TASK_CGROUP_H
#define SOCSTAT_TASK_CGROUP_H

#include <linux/types.h>

#define SOCSTAT_PATH_SIZE 256

struct task_struct;

/* Returns -EINVAL if the parameter is wrong. */
int socstat_task_cgroup_init(void);

unsigned int socstat_cgroup_depth(void);

/*
 * These take no lock, so a probe may call them. The second also returns the id that
 * goes with the path; or 0, if the path is too long.
 */
u64 socstat_task_cgroup_id(struct task_struct *task);
u64 socstat_task_cgroup_path(struct task_struct *task, char path[SOCSTAT_PATH_SIZE]);

#endif
