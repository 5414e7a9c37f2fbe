/* SPDX-License-Identifier: GPL-2.0-only */
/* The text of the snapshot. See docs/reference.md. */
#ifndef SOCSTAT_SNAPSHOT_H
#define SOCSTAT_SNAPSHOT_H

#include <linux/types.h>

#include "core/accumulator.h"

/* The snapshot has the records of the accumulators in @list, in that order. */
void socstat_snapshot_init(const struct socstat_accumulator *const *list, size_t count);

/* May sleep. If the writer's buffer overflows, call it again with a larger one. */
int socstat_snapshot_write(struct socstat_writer *writer);

#endif
