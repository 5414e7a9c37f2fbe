/* SPDX-License-Identifier: GPL-2.0-only */
/* The kinds of a GPU and of its counters, and their records in the snapshot. */
#ifndef SOCSTAT_MALI_KINDS_H
#define SOCSTAT_MALI_KINDS_H

#include "core/writer.h"
#include "mali/gpu.h"

/* An object's data is a struct socstat_mali_gpu. */
extern const struct socstat_kind socstat_mali_gpu_kind;

/*
 * Returns the kind of a GPU's raw/ folder, whose files depend on the product.
 * The caller must kfree() it. Returns NULL if there is no memory.
 */
struct socstat_kind *socstat_mali_raw_kind(const struct socstat_mali_gpu *gpu);

int socstat_mali_snapshot(struct socstat_writer *writer);

#endif
