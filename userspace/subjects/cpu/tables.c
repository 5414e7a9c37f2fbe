// SPDX-License-Identifier: GPL-2.0-only
/* The CPUs in the tables. */
#include "subjects/cpu/cpu.h"

#define CORE_TYPE_WIDTH 18
#define EVENT_WIDTH 10
#define RATIO_WIDTH 7

/* The table of core types: two events, and then every ratio. */
static const char *const cpu_events[] = { "cycles", "instructions" };

static int column_width(const char *heading, int least)
{
	const int width = (int)strlen(heading) + 1;

	return width > least ? width : least;
}

/* Says whether it was an estimate. */
static bool add_cell(struct screen *screen, int width, struct result result)
{
	const struct formatted value = format_value(result.value, result.unit);

	screen_add(screen, INK_PLAIN, " %*s%s", width - (int)strlen(value.text),
		   result.estimated ? "~" : "", value.text);
	return result.estimated;
}

/* Says whether it has an estimate. */
static bool add_core_type(struct screen *screen, const struct subject *subject)
{
	bool estimated = false;

	screen_add(screen, INK_PLAIN, "%s", subject->name + strlen("cpu/"));
	screen_tab(screen, CORE_TYPE_WIDTH);
	for (size_t i = 0; i < COUNT_OF(cpu_events); i++) {
		const struct cpu_counter event = { .event = cpu_events[i] };

		estimated |= add_cell(screen, column_width(event.event, EVENT_WIDTH),
				      figure_get(subject, &core_type_figures.event, &event));
	}
	for_each_figure(figure, subject->type)
		if (!figure->items)
			estimated |= add_cell(screen, column_width(figure->name, RATIO_WIDTH),
					      figure_get(subject, figure, NULL));
	screen_add(screen, INK_PLAIN, "\n");
	return estimated;
}

static void add_core_type_headings(struct screen *screen)
{
	struct text line = { 0 };

	text_printf(&line, "%-*s", CORE_TYPE_WIDTH, "core type");
	for (size_t i = 0; i < COUNT_OF(cpu_events); i++)
		text_printf(&line, " %*s", column_width(cpu_events[i], EVENT_WIDTH), cpu_events[i]);
	for_each_figure(figure, &core_type_subjects)
		if (!figure->items)
			text_printf(&line, " %*s", column_width(figure->name, RATIO_WIDTH),
				    figure->name);
	screen_add(screen, INK_BOLD, "%s\n", text_string(&line));
	text_free(&line);
}

static void add_cpus(struct view *view)
{
	struct screen *screen = view->screen;
	bool any = false, estimated = false;

	foreach(const struct cpu *, cpu, objects_of(cpu, view->model))
		any |= cpu->counters.count > 0;
	if (!any)
		return;

	screen_add(screen, INK_PLAIN, "\n");
	add_core_type_headings(screen);
	for_each_subject(subject, &view->subjects, &core_type_subjects)
		estimated |= add_core_type(screen, subject);
	if (estimated)
		screen_add(screen, INK_PLAIN,
			   "  ~ is an estimate: the counter ran for part of the time.\n");
}

static void add_idle_states(struct screen *screen, const struct subject *subject)
{
	if (!figure_items(&core_type_figures.idle_in_state, subject)->count)
		return;
	tables_add_name(screen, subject);
	if (!tables_add_shares(screen, subject, &core_type_figures.idle_in_state, "idle in", -1))
		screen_add(screen, INK_PLAIN, "idle in -");
	screen_add(screen, INK_PLAIN, "\n");
}

const struct drawing core_type_drawing = { .table = add_cpus, .line = add_idle_states };
