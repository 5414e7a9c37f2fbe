// SPDX-License-Identifier: GPL-2.0-only
#include "figures/energy.h"

#include "model/energy.h"

/* Two totals cover the same time if they are this close. */
#define SAME_TIME 0.99

static struct energy modelled(struct result *result)
{
	const struct clock *clock = result->subject->object;
	const struct energy energy = clock_energy(result->subject->model, clock);

	result->relative = power_is_relative(clock);
	result->estimated =
		energy.observed_ns < SAME_TIME * as_double(clock->total_ns) ||
		as_double(clock->unknown_ns) > (1 - SAME_TIME) * as_double(clock->total_ns);
	return energy;
}

double energy_of_clock(struct result *result)
{
	return modelled(result).joules;
}

double power_of_clock(struct result *result)
{
	const struct energy energy = modelled(result);

	/* A file's base power covers all of the time, and so can't be divided by a part of it. */
	return result->estimated && !result->relative ?
		       NAN :
		       ratio(energy.joules * 1e9, energy.observed_ns);
}

/* The base power, the idle task's work, and cgroups that have gone. */
double energy_of_nobody(struct result *result)
{
	const struct model *model = result->subject->model;
	const struct clock *clock = result->subject->object;
	const struct energy energy = modelled(result);
	const double windows = ratio(as_double(model->cgroups_observed_ns), energy.observed_ns);
	double rest = energy.joules;

	if (!clock->cpus || !(windows > SAME_TIME && windows < 1 / SAME_TIME))
		return NAN;
	foreach(const struct cgroup *, cgroup, &model->cgroups)
		rest -= cgroup_joules(model, cgroup, clock->name);
	return rest < 0 ? 0 : rest;
}

double energy_of_cgroup(struct result *result)
{
	const struct model *model = result->subject->model;
	const struct cgroup *cgroup = result->subject->object;
	double sum = NAN;

	foreach(const struct cgroup_cpu *, policy, &cgroup->policies) {
		const double joules = cgroup_joules(model, cgroup, policy->clock);

		/* It leaves out the time on a policy that has no table. */
		if (isnan(joules)) {
			result->estimated |= policy->cpu_ns.value > 0;
			continue;
		}
		result->relative |= power_is_relative(model_clock(model, "cpufreq", policy->clock));
		sum = isnan(sum) ? joules : sum + joules;
	}
	return sum;
}

double power_of_cgroup(struct result *result)
{
	return ratio(energy_of_cgroup(result) * 1e9,
		     as_double(result->subject->model->cgroups_observed_ns));
}
