/* SPDX-License-Identifier: GPL-2.0-only */
/* The kinds of a CPU and of its counters, and their records in the snapshot. */
#ifndef SOCSTAT_PMU_KINDS_H
#define SOCSTAT_PMU_KINDS_H

#include "core/writer.h"

/*
 * An object's data is a struct socstat_pmu_cpu. Call socstat_object_update()
 * with socstat_pmu_lock held.
 */
extern const struct socstat_kind socstat_pmu_cpu_kind;

/* Call this before the kind is used. */
void socstat_pmu_kinds_init(void);

void socstat_pmu_snapshot(struct socstat_writer *writer);

#endif
