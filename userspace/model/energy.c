// SPDX-License-Identifier: GPL-2.0-only
#include "model/energy.h"

#include <math.h>

#include "model/gpu.h"

/* The kernel's table is in whole kilohertz. */
#define SAME_RATE_HZ 1000
#define JOULES_IN_UW_NS 1e-15

bool power_is_relative(const struct clock *clock)
{
	return clock && clock->powers.count &&
	       !((const struct power *)clock->powers.items[0])->base_uw.known;
}

const struct power *power_at(const struct clock *clock, uint64_t rate)
{
	const struct power lowest = { .rate = rate < SAME_RATE_HZ ? 0 : rate - SAME_RATE_HZ + 1 };
	const struct power *power =
		object_find(&power_kind, clock, &(struct power){ .rate = rate });
	size_t at;

	if (power || !clock_in_hz(clock))
		return power && power->busy_uw.known ? power : NULL;

	set_locate(&clock->powers, object_compare, &power_kind, &lowest, &at);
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
	of_gpu = object_find(&gpu_rate_kind, gpu, &(struct gpu_rate){ .rate = rate->rate });
	return of_gpu ? of_gpu->busy_residency_ns :
			(struct number){ .known = gpu->rates.count || !gpu->busy_ns.value };
}

static struct energy unknown(const char *why)
{
	return (struct energy){ NAN, NAN, why };
}

static struct energy without_busy_time(const struct clock *clock)
{
	return unknown(strcmp(clock->source, "devfreq") ?
			       "it needs busy time; set the module's parameter activity=1" :
			       "it needs busy time at each rate, which its driver doesn't give");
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
		return without_busy_time(clock);

	foreach(const struct rate *, rate, &clock->rates) {
		const struct power *power = power_at(clock, rate->rate);
		const struct number busy_ns = busy_ns_at(rate, gpu);

		if (rate->residency_ns.known && !rate->residency_ns.value)
			continue;
		if (!power || !rate->residency_ns.known)
			return unknown("it ran at a rate that its power table lacks");
		if (needs_busy_time && !busy_ns.known)
			return without_busy_time(clock);
		sum += (double)power->busy_uw.value * (double)busy_ns.value +
		       (double)power->base_uw.value * (double)rate->residency_ns.value;
	}
	if (clock->other_ns.value ||
	    (clock->unknown_ns.value && clock->unknown_ns.value == clock->total_ns.value))
		return unknown("its rate was not known");
	return (struct energy){ sum * JOULES_IN_UW_NS, (double)observed_ns.value, NULL };
}

double cgroup_joules(const struct model *model, const struct cgroup *cgroup, const char *policy)
{
	const struct clock *clock = model_clock(model, "cpufreq", policy);
	double sum = 0;
	size_t at;

	if (!clock || !clock->powers.count)
		return NAN;
	set_locate(&cgroup->rates, object_compare, &cgroup_rate_kind,
		   &(struct cgroup_rate){ .clock = policy }, &at);
	for (; at < cgroup->rates.count; at++) {
		const struct cgroup_rate *rate = cgroup->rates.items[at];
		const struct power *power = power_at(clock, rate->rate);

		if (strcmp(rate->clock, policy) != 0)
			break;
		if (!rate->residency_ns.known || (!power && rate->residency_ns.value))
			return NAN;
		sum += power ? (double)power->busy_uw.value * (double)rate->residency_ns.value : 0;
	}
	return sum * JOULES_IN_UW_NS;
}
