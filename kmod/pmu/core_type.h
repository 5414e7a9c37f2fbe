/* SPDX-License-Identifier: GPL-2.0-only */
/* What perf doesn't tell: which core a CPU is, and which raw events it has. */
#ifndef SOCSTAT_PMU_CORE_TYPE_H
#define SOCSTAT_PMU_CORE_TYPE_H

#include <linux/types.h>

struct perf_event;

enum socstat_pmu_support {
	SOCSTAT_PMU_HAS,
	SOCSTAT_PMU_LACKS,
	SOCSTAT_PMU_MAY_HAVE, /* only a count above zero can tell */
};

/* Name the core that the caller is bound to, as in "cortex-a76". */
void socstat_pmu_core_type(char *name, size_t size);

/*
 * Drivers take any raw number, and count zero for one that the core lacks.
 * @arm_number says that @event's number means something on Arm's PMUv3 alone.
 */
enum socstat_pmu_support socstat_pmu_core_support(const struct perf_event *event,
						  bool arm_number);

#endif
