/* SPDX-License-Identifier: GPL-2.0-only */
/* The formulas of modelled energy, and their rows for the lists of clocks and cgroups. */
#ifndef SOCSTAT_FIGURES_ENERGY_H
#define SOCSTAT_FIGURES_ENERGY_H

#include "figures/figures.h"
#include "figures/promql.h"

double energy_of_clock(struct result *result);
double energy_of_nobody(struct result *result);
double energy_of_cgroup(struct result *result);
double power_of_clock(struct result *result);
double power_of_cgroup(struct result *result);

/* clang-format off */
#define CLOCK_ENERGY_FIGURES						\
	{ "energy", energy_of_clock, PROMQL(INCREASE("clock_energy_joules")), \
	  .unit = UNIT_JOULES },					\
	{ "power", power_of_clock,					\
	  PROMQL(RATE("clock_energy_joules") " / ignoring (model) group_left ()\n" \
		 "  (" RATE("clock_energy_observed_seconds") " > 0)"),	\
	  .unit = UNIT_WATTS, .flags = FIGURE_TIME_ON },		\
	{ "energy of no cgroup", energy_of_nobody,			\
	  PROMQL("clamp_min(" INCREASE("clock_energy_joules") " - ignoring (source, model) group_left ()\n" \
		 "  sum without (cgroup) (" INCREASE("cgroup_energy_joules") "), 0)"), \
	  .unit = UNIT_JOULES, .flags = FIGURE_NOT_IN_DIFF }

#define CGROUP_ENERGY_FIGURES						\
	{ "energy", energy_of_cgroup,					\
	  PROMQL("sum without (clock) (" INCREASE("cgroup_energy_joules") ")"), \
	  .unit = UNIT_JOULES },					\
	{ "power", power_of_cgroup,					\
	  PROMQL("sum without (clock) (" RATE("cgroup_energy_joules") ") / ignoring (cgroup) group_left ()\n" \
		 "  (" RATE("cgroups_observed_seconds") " > 0)"),	\
	  .unit = UNIT_WATTS, .flags = FIGURE_TIME_ON }
/* clang-format on */

#endif
