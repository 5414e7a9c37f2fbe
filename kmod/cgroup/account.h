/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Each CPU's time, by row and by rate. The caller serializes these functions,
 * which may sleep. But the start, the stop and a task's move may come at any time.
 */
#ifndef SOCSTAT_CGROUP_ACCOUNT_H
#define SOCSTAT_CGROUP_ACCOUNT_H

#include "clock/clock.h"

struct task_struct;

/* One row's time on the CPUs of one policy. */
struct socstat_row_times {
	struct socstat_cycles cycles;
	u64 ns[SOCSTAT_BUCKETS]; /* numbered as the clock's buckets are */
};

/*
 * Tasks are told apart by cgroup, down to @depth; or by uid, if that is 0. After a
 * start, call socstat_accounts_follow_policies().
 */
int socstat_accounts_start(unsigned int depth);
void socstat_accounts_stop(void);
void socstat_accounts_exit(void);

/* Gives each CPU a table for the policy that has it now. Fails for lack of memory. */
int socstat_accounts_follow_policies(void);

/* Gives each table cells for the rows that are in use, and some more. Fails likewise. */
int socstat_accounts_grow(void);

/* Any context. */
void socstat_accounts_task_moved(struct task_struct *task);

/* Charges every CPU up to now. */
void socstat_accounts_close_slices(void);

/* For socstat_rows_collect(). */
void socstat_accounts_release(u16 row, u16 heir);

/* The bytes that the tables take. */
size_t socstat_accounts_size(void);

/* Calls @visit with @row's times for each policy that has had a CPU counted, or NULL for none. */
void socstat_accounts_read(u16 row, struct socstat_row_times *times,
			   void (*visit)(struct socstat_clock *clock, void *context),
			   void *context);

#endif
