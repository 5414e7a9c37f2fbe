/* SPDX-License-Identifier: GPL-2.0-only */
/* Modelled energy: time at each rate, times the clock's power table. */
#ifndef SOCSTAT_MODEL_ENERGY_H
#define SOCSTAT_MODEL_ENERGY_H

#include "model/cgroup.h"
#include "model/clock.h"

struct energy {
	double joules; /* NAN if it is not known */
	double observed_ns; /* the time that it covers */
	const char *why_unknown; /* a clause; NULL if it is known, or the clock has no table */
};

/* Whether @clock's table is the kernel's, which leaves out idle power, leakage and caches. */
bool power_is_relative(const struct clock *clock);

/* NULL if the table lacks @rate. */
const struct power *power_at(const struct clock *clock, uint64_t rate);

struct energy clock_energy(const struct model *model, const struct clock *clock);

/* A cgroup has a part in the power of busy CPUs, but none in the base power. NAN if not known. */
double cgroup_joules(const struct model *model, const struct cgroup *cgroup, const char *policy);

#endif
