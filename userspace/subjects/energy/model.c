// SPDX-License-Identifier: GPL-2.0-only
#include "metrics/metrics.h"
#include "subjects/cgroup.h"
#include "subjects/energy/energy.h"
#include "subjects/gpu/gpu.h"

/* The kernel's table is in whole kilohertz. */
#define SAME_RATE_HZ 1000

bool power_is_relative(const struct clock *clock)
{
	return clock && clock->powers.count &&
	       !((const struct power *)clock->powers.items[0])->base_uw.known;
}

const struct power *power_at(const struct clock *clock, uint64_t rate)
{
	const struct power lowest = { .rate = rate < SAME_RATE_HZ ? 0 : rate - SAME_RATE_HZ + 1 };
	const struct power *power = find_object(power, clock, .rate = rate);
	size_t at;

	if (power || !clock_in_hz(clock))
		return power && power->busy_uw.known ? power : NULL;

	set_locate(as_set(&clock->powers), object_compare, &power_kind, &lowest, &at);
	power = at < clock->powers.count ? clock->powers.items[at] : NULL;
	return power && power->rate - lowest.rate < 2 * SAME_RATE_HZ - 1 && power->busy_uw.known ?
		       power :
		       NULL;
}

static struct number busy_ns_at(const struct rate *rate, const struct gpu *gpu)
{
	const struct gpu_rate *of_gpu;

	/* For a clk, this is the time enabled. */
	if (!gpu)
		return rate->busy_residency_ns;
	of_gpu = find_object(gpu_rate, gpu, .rate = rate->rate);
	return of_gpu ? of_gpu->busy_residency_ns :
			(struct number){ .known = gpu->rates.count || !gpu->busy_ns.value };
}

static struct energy unknown(const char *why)
{
	return (struct energy){ NAN, NAN, why };
}

static struct energy without_busy_time(const struct model *model, const struct clock *clock)
{
	if (!strcmp(clock->source, "devfreq"))
		return unknown("it needs busy time at each rate, which its driver doesn't give");
	return unknown(model_source_is(model, "cpu-idle", "off") ?
			       "it needs busy time; set the module's parameter activity=1" :
			       "it needs busy time, which was not counted");
}

struct energy clock_energy(const struct model *model, const struct clock *clock)
{
	const struct gpu *gpu = clock->powers.count ? clock_gpu(model, clock) : NULL;
	struct number observed_ns = gpu ? gpu->busy_observed_ns : clock->observed_ns;
	bool needs_busy_time = false;
	double sum = 0;

	if (!clock->powers.count)
		return unknown(NULL);
	foreach(const struct power *, power, &clock->powers)
		needs_busy_time |= power->busy_uw.value > 0;
	if (!needs_busy_time)
		observed_ns = clock->total_ns;
	else if (!observed_ns.value)
		return without_busy_time(model, clock);

	foreach(const struct rate *, rate, &clock->rates) {
		const struct power *power = power_at(clock, rate->rate);
		const struct number busy_ns = busy_ns_at(rate, gpu);

		if (rate->residency_ns.known && !rate->residency_ns.value)
			continue;
		if (!power || !rate->residency_ns.known)
			return unknown("it ran at a rate that its power table lacks");
		if (needs_busy_time && !busy_ns.known)
			return without_busy_time(model, clock);
		sum += (double)power->busy_uw.value * (double)busy_ns.value +
		       (double)power->base_uw.value * (double)rate->residency_ns.value;
	}
	if (clock->other_ns.value ||
	    (clock->unknown_ns.value && clock->unknown_ns.value == clock->total_ns.value))
		return unknown("its rate was not known");
	return (struct energy){ sum * JOULES_IN_UW_NS, (double)observed_ns.value, NULL };
}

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
		"Modelled energy. With the kernel's model it is only relative, since that is not calibrated.",
		collect_joules),
	COUNTER(clock, "socstat_clock_energy_observed_seconds",
		"The time that the modelled energy covers.", collect_observed),
	COUNTER(cgroup, "socstat_cgroup_energy_joules",
		"Modelled energy of the cgroup's CPU time. With the kernel's model it is only relative.",
		collect_cgroup),
	{ 0 },
};
/* clang-format on */
