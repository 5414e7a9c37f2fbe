// SPDX-License-Identifier: GPL-2.0-only
/* The time that a clock's figures cover, and the clocks that may be missing. */
#include <stdio.h>

#include "subjects/energy/energy.h"

static bool is_of_activity(const struct figure *figure)
{
	const struct clock_figures *all = &clock_figures;

	return figure == &all->active || figure == &all->load || figure == &all->active_at_rate ||
	       figure == &all->mean_while_active || figure == &all->requested ||
	       figure == &all->delivered || figure == &all->delivered_per_requested;
}

static bool is_of_energy(const struct figure *figure)
{
	const struct clock_figures *all = &clock_figures;

	return figure == &all->energy || figure == &all->power ||
	       figure == &all->energy_of_no_cgroup;
}

static bool needs_rate(const struct figure *figure)
{
	const struct clock_figures *all = &clock_figures;

	return figure == &all->mean || figure == &all->at_top || figure == &all->at_rate ||
	       figure == &all->at_other_rates || is_of_energy(figure) ||
	       (is_of_activity(figure) && figure != &all->active && figure != &all->load);
}

struct coverage clock_coverage(const struct result *result)
{
	const struct model *model = result->subject->model;
	const struct clock *clock = result->subject->object;
	const double total_ns = as_double(clock->total_ns);
	struct coverage least = coverage_of(model, total_ns, "the clock was not counted");

	/* A device that is powered off is not polled, and has no load. */
	if (result->figure == &clock_figures.load && !strcmp(clock->source, "devfreq"))
		return coverage_of(model,
				   as_double(clock->load_observed_ns) +
					   (double)clock->runtime_suspended_ns.value,
				   "its governor did not ask for its load");
	if (needs_rate(result->figure))
		least = coverage_least(
			least, coverage_of(model, total_ns - (double)clock->unknown_ns.value,
					   "its rate was not known"));
	if (is_of_activity(result->figure))
		least = coverage_least(least, coverage_of(model, as_double(clock->observed_ns),
							  "its activity was not counted"));
	if (is_of_energy(result->figure) && !isnan(result->value))
		least = coverage_least(least,
				       coverage_of(model, clock_energy(model, clock).observed_ns,
						   "its busy time was not counted"));
	return least;
}

struct coverage clock_listing_coverage(const struct model *model, const char *glob)
{
	static const char *const sources[] = { "cpufreq", "devfreq", "clk", "vendor" };
	struct coverage least = COVERS_ALL;

	for (size_t i = 0; i < COUNT_OF(sources); i++) {
		const struct dropped *dropped = find_object(dropped, model, .source = sources[i]);
		char prefix[16];

		snprintf(prefix, sizeof(prefix), "%s/", sources[i]);
		if (!glob_can_match(glob, prefix, false))
			continue;
		least = coverage_least(least, coverage_of_source(model, sources[i]));
		if (dropped && dropped->events.value)
			least = coverage_least(
				least, (struct coverage){ .why = "some clocks found no room" });
	}
	return least;
}
