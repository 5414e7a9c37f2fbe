/* SPDX-License-Identifier: GPL-2.0-only */
/* Runs a function under the clock framework's prepare lock. Every function here may sleep. */
#ifndef SOCSTAT_CLOCK_INVENTORY_PREPARE_LOCK_H
#define SOCSTAT_CLOCK_INVENTORY_PREPARE_LOCK_H

int socstat_prepare_lock_init(void);
void socstat_prepare_lock_exit(void);

/*
 * While @function runs, no clk is unregistered, and none changes its rate or its parent. It may
 * call the framework, whose lock is reentrant. The caller serializes the calls.
 */
int socstat_with_prepare_lock(int (*function)(void *data), void *data);

#endif
