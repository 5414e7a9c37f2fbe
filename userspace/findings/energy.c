// SPDX-License-Identifier: GPL-2.0-only
/* Names the clock and the cgroup that used the most modelled energy. */
#include "findings/rows.h"

/* Using energy is no fault, so these come after the findings that are. */
#define CLOCK_COST 2e-6
#define CGROUP_COST 1e-6

static void name_costliest(struct search *search, const struct subject_type *type, double cost,
			   const char *advice)
{
	const struct set ranked = subjects_ranked(&search->findings->subjects, type, "energy");
	const struct subject *system = search->subject;
	struct result energy;
	double all = 0;

	if (!ranked.count)
		return;
	foreach(const struct subject *, subject, &ranked)
		all += figure_value(subject, "energy");
	search->subject = ranked.items[0];
	energy = figure_get(search->subject, "energy", NULL);
	text_printf(
		&search->text,
		"%s was the costliest %s: %s, or %s of what the model gives all %ss.%s",
		search->subject->name, type->name, format_value(energy.value, UNIT_JOULES).text,
		format_share(energy.value / all).text, type->name,
		energy.relative ?
			" That is relative, since the kernel's model reads about half of the real energy." :
			"");
	search_found(search, cost, "%s", advice);
	search->subject = system;
}

static void find_costliest(struct search *search)
{
	name_costliest(
		search, &clock_subjects, CLOCK_COST,
		"Look at its time at each rate; the top rates cost the most for each cycle.");
	name_costliest(search, &cgroup_subjects, CGROUP_COST,
		       "Look at how much it runs, and at which rates.");
}

const struct finding_row energy_findings[] = {
	{ "costliest", &system_subjects, find_costliest },
	{ 0 },
};
