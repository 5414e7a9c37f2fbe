// SPDX-License-Identifier: GPL-2.0-only
#include "output/energy.h"

#include <stdio.h>

#include "model/energy.h"
#include "model/meter.h"

#define NAME_WIDTH 36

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

static void add_subject(struct table *table, const struct subject *subject, const char *origin)
{
	add_row(table, subject->name, figure_get(subject, "energy", NULL),
		figure_value(subject, "power"), origin);
}

static void add_meter(struct table *table, const struct subject *subject)
{
	const struct meter *meter = subject->object;
	char origin[48] = "measured";

	if (meter->period_ns.known)
		snprintf(origin, sizeof(origin), "sampled each %.0f ms",
			 as_double(meter->period_ns) / 1e6);
	add_subject(table, subject, origin);
}

/* Adds to @nobody what no cgroup used. */
static void add_clock(struct table *table, const struct subject *subject, struct result *nobody)
{
	const char *why = clock_energy(subject->model, subject->object).why_unknown;
	const struct result rest = figure_get(subject, "energy of no cgroup", NULL);

	add_subject(table, subject, NULL);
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

void energy_write(struct screen *screen, struct subjects *subjects, size_t most)
{
	const struct set cgroups = subjects_ranked(subjects, &cgroup_subjects, "energy");
	struct table table = { .screen = screen };
	struct result nobody = { .value = NAN };
	const size_t indent = screen->indent;

	screen->indent = NAME_WIDTH + 1;
	foreach(const struct subject *, subject, &subjects->list) {
		if (subject->type == &meter_subjects)
			add_meter(&table, subject);
		else if (subject->type == &clock_subjects)
			add_clock(&table, subject, &nobody);
	}
	for (size_t i = 0; i < cgroups.count && i < most; i++)
		add_subject(&table, cgroups.items[i], NULL);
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

struct formatted energy_format_power(const struct subject *subject)
{
	const struct result power = figure_get(subject, "power", NULL);
	struct formatted text = { 0 };

	if (!isnan(power.value))
		snprintf(text.text, sizeof(text.text), "%.20s%c",
			 format_value(power.value, UNIT_WATTS).text, power.relative ? '*' : ' ');
	return text;
}
