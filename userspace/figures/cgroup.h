/* SPDX-License-Identifier: GPL-2.0-only */
/* The formulas for a cgroup that other code builds on. */
#ifndef SOCSTAT_FIGURES_CGROUP_H
#define SOCSTAT_FIGURES_CGROUP_H

#include "figures/figures.h"
#include "model/cgroup.h"

/* Over all policies. Each is NAN if it is not known. */
double cgroup_cpu_ns(const struct cgroup *cgroup);
double cgroup_cycles(const struct cgroup *cgroup);

#endif
