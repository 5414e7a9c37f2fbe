/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The names of those who ask for limits. An owner is an index into one table,
 * which only grows. Every function here can be called from a probe.
 */
#ifndef SOCSTAT_CLOCK_OWNER_H
#define SOCSTAT_CLOCK_OWNER_H

#include <linux/types.h>

enum {
	SOCSTAT_OWNER_UNKNOWN, /* also any owner that finds the table full */
	SOCSTAT_OWNER_USER,
	SOCSTAT_OWNER_THERMAL,
	SOCSTAT_OWNER_FIRST_NAMED,
	SOCSTAT_OWNERS = 32,
};

/* Escaped, and valid until the module unloads. */
const char *socstat_owner_name(u8 owner);

/* The rest look up symbols, which is slow. Call them with interrupts on. */

/* The module that has @address in its static data. */
u8 socstat_owner_at(const void *address);

/* Whoever is adding or updating a frequency QoS request, in this task. */
u8 socstat_owner_of_caller(void);

/* Whether this task is setting the state of a cooling device. */
bool socstat_caller_is_cooling(void);

#endif
