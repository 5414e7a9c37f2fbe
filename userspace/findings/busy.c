// SPDX-License-Identifier: GPL-2.0-only
/* Whether a clock had work, from the best sign that the board gives. */
#include "figures/gpu.h"
#include "findings/rows.h"
#include "model/cpu.h"

static double out_of_idle(const struct model *model, const struct cpu *cpu)
{
	double idle = cpu->idle_states.count ? 0 : NAN;

	foreach(const struct idle_state *, state, &cpu->idle_states)
		idle += ratio(as_double(state->time_ns),
			      awake_since_ns(model, state->since_ns));
	return 1 - at_most_one(idle);
}

static double busiest_cpu(const struct model *model, const struct clock *policy)
{
	struct policy_cpus cpus = policy_cpus(model, policy);
	const struct cpu *cpu;
	double most = NAN;

	while ((cpu = policy_cpus_next(&cpus))) {
		const double busy = out_of_idle(model, cpu);

		/* An offline CPU is in no idle state, and yet has no work. */
		if ((!cpu->online.known || cpu->online.value) && !isnan(busy) &&
		    !(most > busy))
			most = busy;
	}
	return most;
}

static double gpu_load(const struct search *search)
{
	const struct subject *clock = search->subject;

	foreach(const struct subject *, gpu, &search->findings->subjects.list)
		if (gpu->type == &gpu_subjects &&
		    gpu_clock(gpu->model, gpu->object) == clock->object)
			return gpu_work(gpu);
	return NAN;
}

double search_busy(const struct search *search)
{
	const struct clock *clock = search->subject->object;
	const double active = figure_value(search->subject, "active");

	if (!isnan(active))
		return active;
	return clock->cpus ? busiest_cpu(search->subject->model, clock) :
			     gpu_load(search);
}
