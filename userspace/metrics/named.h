/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The counters that GPUs and CPUs hold by name. Each has a family with a series
 * for each object, and may have an hwcpipe family with their sum.
 */
#ifndef SOCSTAT_METRICS_NAMED_H
#define SOCSTAT_METRICS_NAMED_H

#include "metrics/walk.h"

struct named_counter {
	const char *counter;
	const char *name, *help;
	const char *sum_name, *sum_help; /* or NULL */
};

struct named_counters {
	const struct named_counter *list; /* ends with a zeroed one */
	struct number (*read)(const void *object, const char *counter);
};

/* An entry in a list of families. The objects of @owner belong to the root. */
/* clang-format off */
#define NAMED_COUNTERS(owner, counters) \
	{ .kind = &owner##_kind, .named = (counters) }
/* clang-format on */

/* Visits the families of each counter of such an @entry. */
void walk_named_counters(struct walk *walk, const struct family *entry);

#endif
