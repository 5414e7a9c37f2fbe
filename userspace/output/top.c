// SPDX-License-Identifier: GPL-2.0-only
/* The screen of top. */
#include <sys/param.h>

#include "output/tables.h"

#define BAR "####################"
#define NAME_WIDTH 14
/* In a line this wide, the bars take their full width; in a narrower one, half. */
#define WIDE 99

#define LIST_HEAD_ROWS 2 /* a blank line, and the heading */

static int bar_width(const struct screen *screen)
{
	return (int)strlen(BAR) / (screen->columns >= WIDE ? 1 : 2);
}

int top_load_width(const struct screen *screen)
{
	return NAME_WIDTH + bar_width(screen) + (int)strlen(" [] 100.0%");
}

void top_add_load(struct screen *screen, const char *name, double load)
{
	const int width = bar_width(screen);

	screen_add(screen, INK_PLAIN, "%-*s [", NAME_WIDTH, name);
	screen_add(screen, INK_GREEN, "%-*.*s", width,
		   load > 0 ? (int)(at_most_one(load) * width + 0.5) : 0, BAR);
	screen_add(screen, INK_PLAIN, "] %6s", format_value(load, UNIT_SHARE).text);
}

void top_add_reading(struct screen *screen, const char *name, const char *value)
{
	if (screen->column && screen->column + strlen(name) + strlen(value) + 4 > screen->columns)
		screen_add(screen, INK_PLAIN, "\n");
	screen_add(screen, INK_PLAIN, "%s%s %s", screen->column ? "   " : "", name, value);
}

static size_t rows_left(const struct screen *screen, size_t rows)
{
	for (size_t i = 0; i < screen->text.length && rows; i++)
		rows -= screen->text.data[i] == '\n';
	return rows;
}

static struct subject_list list_of(struct view *view, const struct subject_type *type)
{
	if (!type->drawing)
		return tables_rank(&view->subjects, type);
	return type->drawing->top_figure ?
		       subjects_ranked(&view->subjects, type->drawing->top_figure) :
		       (struct subject_list){ 0 };
}

/* A list leaves to those after it what they need, up to half of the rows. */
static void add_list(struct view *view, const struct subject_type *const *type, size_t rows)
{
	const struct drawing *drawing = (*type)->drawing;
	const struct subject_list list = list_of(view, *type);
	size_t needed = 0;

	while (list.count && *++type) {
		const size_t count = list_of(view, *type).count;

		needed += count ? count + LIST_HEAD_ROWS : 0;
	}
	rows -= MIN(needed, rows / 2);
	if (!list.count || rows <= LIST_HEAD_ROWS)
		return;
	screen_add(view->screen, INK_PLAIN, "\n");
	if (drawing)
		screen_add(view->screen, INK_BOLD, "%s\n", drawing->top_heading);
	for (size_t i = 0; i < list.count && i < rows - LIST_HEAD_ROWS; i++)
		(drawing ? drawing->top_row : tables_add_figures)(view->screen, list.items[i]);
}

void top_write(struct screen *screen, size_t rows, const struct model *model, const char *span)
{
	struct view view = { .screen = screen, .model = model };

	subjects_list(&view.subjects, model);
	tables_write_title(screen, model, span);
	warnings_write(screen, model);
	for_each_type(type)
		if (type->drawing && type->drawing->top)
			type->drawing->top(&view);
	for (const struct subject_type *const *type = subject_types; *type; type++)
		add_list(&view, type, rows_left(screen, rows));
	for_each_type(type)
		if (type->drawing && type->drawing->top_hint)
			type->drawing->top_hint(&view);
	subjects_free(&view.subjects);
}
