/* SPDX-License-Identifier: GPL-2.0-only */
/* What wakes the CPUs, and who limits how long they may take to wake. */
#ifndef SOCSTAT_SUBJECTS_CPU_WAKE_H
#define SOCSTAT_SUBJECTS_CPU_WAKE_H

#include "figures/figures.h"

struct cpu_latency {
	SOCSTAT_CPU_LATENCY_FIELDS(FIELD_MEMBER)
};

extern const struct kind cpu_latency_kind;

/* Whose request was below @latency_us for longest, if such requests held for most of the time. */
const struct cpu_latency *cpu_latency_below(const struct model *model, struct number latency_us);

/* Of all causes. NAN if they were not counted. */
double cpu_wakeups_per_second(const struct model *model);

#endif
