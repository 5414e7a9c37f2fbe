/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef SOCSTAT_SNAPSHOT_H
#define SOCSTAT_SNAPSHOT_H

#include <linux/types.h>

#include "core/accumulator.h"

/* The snapshot has the records of the accumulators in @list, in that order. */
int socstat_snapshot_init(const struct socstat_accumulator *const *list, size_t count);
void socstat_snapshot_exit(void);

#endif
