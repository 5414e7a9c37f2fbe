// SPDX-License-Identifier: GPL-2.0-only
/* The families of modelled energy. Measured energy has its own, in model/meter.h. */
#include "model/energy.h"

#include "metrics/walk.h"

/* Emits nothing for a NAN, or for a number that no total can hold. */
static void emit(struct walk *walk, double value)
{
	if (value >= 0 && value < 1e19)
		walk_emit(walk, known((uint64_t)(value + 0.5)));
}

static void collect_joules(struct walk *walk, const void *clock)
{
	walk_label(walk, "model", power_is_relative(clock) ? "kernel" : "file");
	emit(walk, clock_energy(walk->model, clock).joules * 1e6);
}

static void collect_observed(struct walk *walk, const void *clock)
{
	emit(walk, clock_energy(walk->model, clock).observed_ns);
}

static void collect_cgroup(struct walk *walk, const void *object)
{
	const struct cgroup *cgroup = object;
	const size_t labels = walk->series.label_count;

	foreach(const struct cgroup_cpu *, policy, &cgroup->policies) {
		walk_label(walk, "clock", policy->clock);
		emit(walk, cgroup_joules(walk->model, cgroup, policy->clock) * 1e6);
		walk->series.label_count = labels;
	}
}

/* clang-format off */
const struct family energy_families[] = {
	COUNTER(clock, "socstat_clock_energy_joules",
		"Modelled energy. With the kernel's model it is only relative: about half of a real rail's.",
		collect_joules),
	COUNTER(clock, "socstat_clock_energy_observed_seconds",
		"The time that the modelled energy covers.", collect_observed),
	COUNTER(cgroup, "socstat_cgroup_energy_joules",
		"Modelled energy of the cgroup's CPU time. With the kernel's model it is only relative.",
		collect_cgroup),
	{ 0 },
};
/* clang-format on */
