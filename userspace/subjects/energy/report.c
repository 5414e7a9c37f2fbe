// SPDX-License-Identifier: GPL-2.0-only
/* Where the energy went: the table, the line of top, and the findings. */
#include <stdio.h>

#include "subjects/clock/findings.h"
#include "subjects/energy/energy.h"
#include "subjects/meter/meter.h"
#include "subjects/system.h"

#define NAME_WIDTH 36
#define RELATIVE_NOTE \
	"* Relative: the kernel's model is not calibrated; use it only to compare runs.\n"

struct table {
	struct screen *screen;
	bool started, has_relative, has_partial;
};

static void start_row(struct table *table, const char *name)
{
	if (!table->started) {
		screen_add(table->screen, INK_PLAIN, "\n");
		screen_add(table->screen, INK_BOLD, "%-*s %10s %10s  from\n", NAME_WIDTH, "",
			   "energy", "power");
	}
	table->started = true;
	screen_add(table->screen, INK_PLAIN, "%s", name);
	screen_tab(table->screen, NAME_WIDTH);
}

static void add_row(struct table *table, const char *name, struct result energy, double watts,
		    const char *origin)
{
	const struct formatted joules = format_value(energy.value, UNIT_JOULES);

	if (isnan(energy.value))
		return;
	if (!origin)
		origin = energy.relative ? "kernel, relative*" : "the model's file";
	start_row(table, name);
	screen_add(table->screen, INK_PLAIN, " %*s%s %10s  %s\n", 10 - (int)strlen(joules.text),
		   energy.estimated ? "~" : "", joules.text, format_value(watts, UNIT_WATTS).text,
		   origin);
	table->has_relative |= energy.relative;
	table->has_partial |= energy.estimated;
}

static void add_subject(struct table *table, const struct subject *subject,
			const struct figure *energy, const struct figure *power, const char *origin)
{
	add_row(table, subject->name, figure_get(subject, energy, NULL),
		figure_value(subject, power), origin);
}

static void add_meter(struct table *table, const struct subject *subject)
{
	const struct meter *meter = subject->object;
	char origin[48] = "measured";

	if (meter->period_ns.known)
		snprintf(origin, sizeof(origin), "sampled each %.0f ms",
			 as_double(meter->period_ns) / 1e6);
	add_subject(table, subject, &meter_figures.energy, &meter_figures.power, origin);
}

/* Adds to @nobody what no cgroup used. */
static void add_clock(struct table *table, const struct subject *subject, struct result *nobody)
{
	const char *why = clock_energy(subject->model, subject->object).why_unknown;
	const struct result rest = figure_get(subject, &clock_figures.energy_of_no_cgroup, NULL);

	add_subject(table, subject, &clock_figures.energy, &clock_figures.power, NULL);
	if (why) {
		start_row(table, subject->name);
		screen_add(table->screen, INK_YELLOW, " unknown: %s\n", why);
	}
	if (!isnan(rest.value)) {
		nobody->value = rest.value + (isnan(nobody->value) ? 0 : nobody->value);
		nobody->relative |= rest.relative;
		nobody->subject = subject;
	}
}

static void add_table(struct view *view)
{
	const struct subject_list cgroups =
		subjects_ranked(&view->subjects, &cgroup_figures.energy);
	struct screen *screen = view->screen;
	struct table table = { .screen = screen };
	struct result nobody = { .value = NAN };
	const size_t indent = screen->indent;

	screen->indent = NAME_WIDTH + 1;
	foreach(const struct subject *, subject, &view->subjects.list) {
		if (subject->type == &meter_subjects)
			add_meter(&table, subject);
		else if (subject->type == &clock_subjects)
			add_clock(&table, subject, &nobody);
	}
	for (size_t i = 0; i < cgroups.count && i < TABLE_ROWS_MAX; i++)
		add_subject(&table, cgroups.items[i], &cgroup_figures.energy, &cgroup_figures.power,
			    NULL);
	if (nobody.subject)
		add_row(&table, "nobody's: CPU energy of no cgroup", nobody,
			ratio(nobody.value * 1e9,
			      as_double(nobody.subject->model->cgroups_observed_ns)),
			NULL);
	screen->indent = indent;
	if (table.has_relative)
		screen_add(screen, INK_PLAIN, "  " RELATIVE_NOTE);
	if (table.has_partial)
		screen_add(screen, INK_PLAIN,
			   "  ~ covers only a part of the time, or of the CPUs.\n");
}

struct formatted format_power(struct result power)
{
	struct formatted text = { 0 };

	if (!isnan(power.value))
		snprintf(text.text, sizeof(text.text), "%.20s%c",
			 format_value(power.value, UNIT_WATTS).text, power.relative ? '*' : ' ');
	return text;
}

static void add_top_readings(struct view *view)
{
	bool relative = false;

	foreach(const struct subject *, subject, &view->subjects.list) {
		const struct result power =
			figure_get(subject,
				   subject->type == &meter_subjects ? &meter_figures.power :
								      &clock_figures.power,
				   NULL);

		if (isnan(power.value))
			continue;
		top_add_reading(view->screen, subject->name, format_power(power).text);
		relative |= power.relative;
	}
	if (view->screen->column)
		screen_add(view->screen, INK_PLAIN, "\n");
	if (relative)
		screen_add(view->screen, INK_PLAIN, RELATIVE_NOTE);
}

const struct drawing energy_drawing = { .table = add_table, .top = add_top_readings };

static void name_costliest(struct search *search, const struct figure *figure, const char *advice)
{
	const struct subject_list ranked = subjects_ranked(&search->findings->subjects, figure);
	const struct subject *system = search->subject;
	struct result energy;
	double all = 0;

	if (!ranked.count)
		return;
	foreach(const struct subject *, subject, &ranked)
		all += figure_value(subject, figure);
	search->subject = ranked.items[0];
	energy = figure_get(search->subject, figure, NULL);
	if (search->subject->type == &clock_subjects)
		clock_add_title(&search->text, search->subject);
	else
		text_add(&search->text, cgroup_title(search->subject->object).text);
	text_printf(&search->text, " used %s%s, or %s of what the model gives all %ss.",
		    format_value(energy.value, UNIT_JOULES).text,
		    energy.relative ? " (relative)" : "", format_share(energy.value / all).text,
		    search->subject->type->name);
	search_value(search, energy.value);
	search_found(search, 0, "%s", advice);
	search->subject = system;
}

static void find_costliest(struct search *search)
{
	name_costliest(
		search, &clock_figures.energy,
		"Look at its time at each rate; the top rates cost the most for each cycle.");
	name_costliest(search, &cgroup_figures.energy,
		       "Look at how much it runs, and at which rates.");
}

/* clang-format off */
const struct finding_row energy_findings[] = {
	{ &system_subjects, "costliest", find_costliest, .flags = FINDING_COSTLIEST,
	  .unit = UNIT_JOULES },
	{ 0 },
};
/* clang-format on */
