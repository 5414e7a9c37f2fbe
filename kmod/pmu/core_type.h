/* SPDX-License-Identifier: GPL-2.0-only */
/* Which core a CPU is, which perf doesn't tell. */
#ifndef SOCSTAT_PMU_CORE_TYPE_H
#define SOCSTAT_PMU_CORE_TYPE_H

#include <linux/types.h>

/* Name the core that the caller is bound to, as in "cortex-a76". */
void socstat_pmu_core_type(char *name, size_t size);

#endif
