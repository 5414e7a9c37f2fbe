/* SPDX-License-Identifier: GPL-2.0-only */
/* The object of a subject of core_type_subjects. */
#ifndef SOCSTAT_FIGURES_CPU_H
#define SOCSTAT_FIGURES_CPU_H

#include "figures/figures.h"
#include "model/cpu.h"

/* The last two have one object for each name that any of the CPUs has. */
struct core_type {
	const char *name;
	struct set cpus; /* struct cpu */
	struct set events; /* struct cpu_counter */
	struct set idle_states; /* struct idle_state */
};

#endif
