// SPDX-License-Identifier: GPL-2.0-only
#include "output/overview.h"

#include <stdio.h>

#include "figures/cgroup.h"
#include "figures/gpu.h"
#include "figures/load.h"
#include "model/energy.h"
#include "model/thermal.h"
#include "output/energy.h"
#include "output/tables.h"
#include "output/warnings.h"

#define BAR "####################"
#define NAME_WIDTH 14
/* In a line this wide, the bars take their full width; in a narrower one, half. */
#define WIDE 99

static int bar_width(const struct screen *screen)
{
	return (int)strlen(BAR) / (screen->columns >= WIDE ? 1 : 2);
}

static void add_load(struct screen *screen, const char *name, double load)
{
	const int width = bar_width(screen);

	screen_add(screen, INK_PLAIN, "%-*s [", NAME_WIDTH, name);
	screen_add(screen, INK_GREEN, "%-*.*s", width,
		   load > 0 ? (int)(at_most_one(load) * width + 0.5) : 0, BAR);
	screen_add(screen, INK_PLAIN, "] %6s", format_value(load, UNIT_SHARE).text);
}

/* The owner that holds the cap now, or else the one that held it longest. */
static const char *cap_owner(const struct clock *clock)
{
	const struct owner *longest = NULL;

	if (owner_now(clock->limit_owner))
		return clock->limit_owner;
	foreach(const struct owner *, owner, &clock->owners)
		if (owner->capped_by_ns.value > (longest ? longest->capped_by_ns.value : 0))
			longest = owner;
	return longest ? longest->name : "unknown";
}

/* Ends the line. @subject may be NULL. */
static void add_rate_and_cap(struct screen *screen, const struct subject *subject)
{
	const struct clock *clock = subject ? subject->object : NULL;
	const bool is_capped =
		clock && clock->limit.known && clock->limit.value < clock->top_rate.value;

	if (clock)
		screen_add(screen, INK_PLAIN, " %10s", format_figure(subject, "mean", NULL).text);
	if (clock && (is_capped || clock->capped_ns.value))
		screen_add(screen, INK_YELLOW, " %6s %10s  %s",
			   format_figure(subject, "capped", NULL).text,
			   is_capped ? format_value(as_double(clock->limit), UNIT_HERTZ).text :
				       "lifted",
			   cap_owner(clock));
	else if (clock)
		screen_add(screen, INK_PLAIN, " %6s", format_figure(subject, "capped", NULL).text);
	screen_add(screen, INK_PLAIN, "\n");
}

static const struct subject *subject_of(const struct set *subjects, const struct clock *clock)
{
	foreach(const struct subject *, subject, subjects)
		if (subject->object == clock)
			return subject;
	return NULL;
}

static void add_clock(struct screen *screen, const struct subject *subject)
{
	const struct clock *clock = subject->object;
	char name[64];

	if (!clock_is_governed(clock) || clock_gpu(subject->model, clock))
		return;
	snprintf(name, sizeof(name), "%s%s", clock->cpus ? "CPU " : "",
		 clock->cpus ? clock->cpus : clock->name);
	add_load(screen, name, clock->cpus ? policy_load(subject->model, clock).mean : NAN);
	add_rate_and_cap(screen, subject);
}

static void add_gpu(struct screen *screen, const struct subject *subject,
		    const struct set *subjects)
{
	const struct clock *clock = gpu_clock(subject->model, subject->object);
	const double busy = figure_value(subject, "busy");

	/* A dump may be a little older than the rate, which shows in a short interval. */
	add_load(screen, subject->name,
		 clock && clock->transitions.value && !isnan(busy) ? busy : gpu_work(subject));
	add_rate_and_cap(screen, clock ? subject_of(subjects, clock) : NULL);
}

/* As many go in a line as fit. */
static void add_reading(struct screen *screen, const char *name, const char *value)
{
	if (screen->column && screen->column + strlen(name) + strlen(value) + 4 > screen->columns)
		screen_add(screen, INK_PLAIN, "\n");
	screen_add(screen, INK_PLAIN, "%s%s %s", screen->column ? "   " : "", name, value);
}

static void add_temperatures(struct screen *screen, const struct model *model)
{
	if (!model->zones.count)
		return;
	screen_add(screen, INK_PLAIN, "\n");
	foreach(const struct zone *, zone, &model->zones)
		add_reading(screen, zone->name,
			    format_value(as_celsius(zone->temperature), UNIT_CELSIUS).text);
	screen_add(screen, INK_PLAIN, "\n");
}

static void add_power(struct screen *screen, const struct set *subjects)
{
	bool relative = false;

	foreach(const struct subject *, subject, subjects) {
		const bool has_power =
			subject->type == &clock_subjects || subject->type == &meter_subjects;
		const struct formatted power =
			has_power ? energy_format_power(subject) : (struct formatted){ 0 };

		if (!*power.text)
			continue;
		add_reading(screen, subject->name, power.text);
		relative |= subject->type == &clock_subjects && power_is_relative(subject->object);
	}
	if (screen->column)
		screen_add(screen, INK_PLAIN, "\n");
	if (relative)
		screen_add(screen, INK_PLAIN, RELATIVE_NOTE);
}

static size_t rows_left(const struct screen *screen, size_t rows)
{
	for (size_t i = 0; i < screen->text.length && rows; i++)
		rows -= screen->text.data[i] == '\n';
	return rows;
}

static void add_cgroups(struct screen *screen, const struct set *ranked, size_t rows)
{
	if (!ranked->count || rows < 3)
		return;
	screen_add(screen, INK_PLAIN, "\n");
	screen_add(screen, INK_BOLD, "%8s %10s %9s  cgroup\n", "CPU load", "mean rate", "power ");
	for (size_t i = 0; i < ranked->count && i < rows - 2; i++) {
		const struct subject *subject = ranked->items[i];

		screen_add(screen, INK_PLAIN, "%8s %10s %9s  %s\n",
			   format_figure(subject, "CPU load", NULL).text,
			   format_figure(subject, "mean rate", NULL).text,
			   energy_format_power(subject).text,
			   ((const struct cgroup *)subject->object)->path);
	}
}

static void add_programs(struct screen *screen, const struct set *ranked, size_t rows)
{
	if (!ranked->count || rows < 3)
		return;
	screen_add(screen, INK_PLAIN, "\n");
	screen_add(screen, INK_BOLD, "%8s %10s  program (waiting included)\n", "GPU busy", "GPU");
	for (size_t i = 0; i < ranked->count && i < rows - 2; i++) {
		const struct subject *subject = ranked->items[i];
		const struct program *program = subject->object;

		screen_add(screen, INK_PLAIN, "%8s %10s  %s in %s\n",
			   format_figure(subject, "GPU busy", NULL).text, program->gpu->name,
			   program->client->process, program->client->cgroup);
	}
}

void overview_write(struct screen *screen, size_t rows, const struct model *model, const char *span)
{
	struct subjects subjects = { 0 };
	struct set cgroups, programs;
	size_t left, for_programs;

	subjects_list(&subjects, model);
	tables_write_title(screen, model, span);
	warnings_write(screen, model);
	screen_add(screen, INK_PLAIN, "\n");
	screen_add(screen, INK_BOLD, "%*s %10s %6s %10s  owner\n",
		   NAME_WIDTH + bar_width(screen) + 10, "load", "mean rate", "capped", "limit now");
	foreach(const struct subject *, subject, &subjects.list) {
		if (subject->type == &clock_subjects)
			add_clock(screen, subject);
		else if (subject->type == &gpu_subjects)
			add_gpu(screen, subject, &subjects.list);
	}
	add_temperatures(screen, model);
	add_power(screen, &subjects.list);

	cgroups = subjects_ranked(&subjects, &cgroup_subjects, "CPU time");
	programs = subjects_ranked(&subjects, &program_subjects, "GPU time");
	left = rows_left(screen, rows);
	for_programs = programs.count ? programs.count + 2 : 0;
	add_cgroups(screen, &cgroups, left - (for_programs < left / 2 ? for_programs : left / 2));
	add_programs(screen, &programs, rows_left(screen, rows));
	if (!model->cgroups_observed_ns.value && !model_withholds_counters(model)) {
		screen_add(screen, INK_PLAIN, "\n");
		screen_add(screen, INK_PLAIN,
			   "To see who is running, set the module's parameter cgroups=1.\n");
	}
	subjects_free(&subjects);
}
