// SPDX-License-Identifier: GPL-2.0-only
#include "figures/load.h"

#include "model/cpu.h"

static double idle_share(const struct model *model, const struct cpu *cpu)
{
	const struct cpu_time *all =
		object_find(&cpu_time_kind, cpu, &(struct cpu_time){ .name = "idle" });
	double idle = cpu->idle_states.count ? 0 : NAN;

	if (all)
		return ratio(as_double(all->time_ns), awake_since_ns(model, all->since_ns));
	foreach(const struct idle_state *, state, &cpu->idle_states)
		idle += ratio(as_double(state->time_ns), awake_since_ns(model, state->since_ns));
	return idle;
}

struct policy_load policy_load(const struct model *model, const struct clock *policy)
{
	struct policy_cpus cpus = policy_cpus(model, policy);
	double sum = 0, count = 0, busiest = NAN;
	const struct cpu *cpu;

	while ((cpu = policy_cpus_next(&cpus))) {
		const double busy = 1 - at_most_one(idle_share(model, cpu));

		/* An offline CPU is not idle, and yet has no work. */
		if ((cpu->online.known && !cpu->online.value) || isnan(busy))
			continue;
		sum += busy;
		count++;
		if (!(busiest > busy))
			busiest = busy;
	}
	return (struct policy_load){ ratio(sum, count), busiest };
}
