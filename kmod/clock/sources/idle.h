/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef SOCSTAT_CLOCK_IDLE_H
#define SOCSTAT_CLOCK_IDLE_H

struct cpumask;
struct socstat_clock;

/*
 * Count the online @cpus as users of @clock while they are out of idle. Does
 * nothing unless activity is counted. Sleeps, and needs cpus_read_lock().
 */
void socstat_idle_follow(struct socstat_clock *clock, const struct cpumask *cpus);

#endif
