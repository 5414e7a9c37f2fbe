/* SPDX-License-Identifier: GPL-2.0-only */
/* How busy the CPUs of a cpufreq policy were, by their idle time. */
#ifndef SOCSTAT_FIGURES_LOAD_H
#define SOCSTAT_FIGURES_LOAD_H

#include "figures/figures.h"

/* Shares of the time awake, over the CPUs that are online. NAN if no idle time was read. */
struct policy_load {
	double mean, busiest;
};

struct policy_load policy_load(const struct model *model, const struct clock *policy);

#endif
