/* SPDX-License-Identifier: GPL-2.0-only */
/* Whether a core really has an event. Arm's PMU counts zero for one that it lacks. */
#ifndef SOCSTAT_PMU_SUPPORT_H
#define SOCSTAT_PMU_SUPPORT_H

#include <linux/types.h>

struct perf_event;

enum socstat_pmu_support {
	SOCSTAT_PMU_HAS,
	SOCSTAT_PMU_LACKS,
	SOCSTAT_PMU_MAY_HAVE, /* only a count above zero can tell */
};

/*
 * @event is a hardware event that perf has accepted for an online CPU. @named
 * says that it is one of cpu_events.h. Needs socstat_pmu_lock.
 */
enum socstat_pmu_support socstat_pmu_support_of(const struct perf_event *event, bool named);

#endif
