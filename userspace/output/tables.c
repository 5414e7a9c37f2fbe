// SPDX-License-Identifier: GPL-2.0-only
#include "output/tables.h"

#include <inttypes.h>

#include "output/json.h"

#define BAR "########################################"
#define BAR_WIDTH ((int)sizeof(BAR) - 1)
#define GAPS_SHOWN 10

static void add_gaps(struct screen *screen, const struct model *model)
{
	const typeof(model->gaps) *gaps = &model->gaps;

	for (size_t i = 0; i < gaps->count && i < GAPS_SHOWN; i++) {
		const struct gap *gap = gaps->items[i];

		if (gap->resumed_ns.known)
			screen_add(
				screen, INK_YELLOW,
				"A reboot of unknown length lies between %s and %s, by the board's clock.\n",
				wall_clock_text(gap->start_ns).text,
				wall_clock_text(gap->resumed_ns.value).text);
		else
			screen_add(screen, INK_YELLOW, "A gap from %s is %s.\n",
				   wall_clock_period(gap->start_ns, gap->end_ns.value).text,
				   gap->counted.value ? "in the totals" : "left out");
	}
	if (gaps->count > GAPS_SHOWN)
		screen_add(screen, INK_YELLOW, "--format json lists %zu more gaps.\n",
			   gaps->count - GAPS_SHOWN);
}

static void add_other_zone(struct screen *screen, const struct model *model)
{
	const long minutes = (long)(model->utc_offset_seconds.value / 60);
	char name[64];

	if (model->window_start_ns.known && model->time_zone && model->utc_offset_seconds.known &&
	    model->utc_offset_seconds.value !=
		    wall_clock_zone(model->wall_clock_ns.value).offset_seconds)
		screen_add(
			screen, INK_YELLOW,
			"The board's time zone differs: it is %s (UTC%c%02ld:%02ld). Set TZ to use it.\n",
			model_unescape(name, sizeof(name), model->time_zone),
			minutes < 0 ? '-' : '+', labs(minutes) / 60, labs(minutes) % 60);
}

void tables_write_title(struct screen *screen, const struct model *model, const char *span)
{
	const struct number asleep = model->suspended_ns;
	char board[256];

	if (model->board)
		screen_add(screen, INK_BOLD,
			   "%s: ", model_unescape(board, sizeof(board), model->board));
	screen_add(screen, INK_PLAIN, "%s ", format_ns(model_elapsed_ns(model)).text);
	if (model->window_start_ns.known)
		screen_add(
			screen, INK_PLAIN, "from %s",
			wall_clock_period(model->window_start_ns.value, model->wall_clock_ns.value)
				.text);
	else
		screen_add(screen, INK_PLAIN, "%s", span);
	if (asleep.value)
		screen_add(screen, INK_PLAIN, ", %s of it suspended", format_ns(asleep).text);
	screen_add(screen, INK_PLAIN, "\n");
	add_other_zone(screen, model);
	add_gaps(screen, model);
}

void warnings_write(struct screen *screen, const struct model *model)
{
	foreach(const struct status *, status, &model->statuses)
		if (!strcmp(status_state(status), "failed"))
			screen_add(screen, INK_RED, "%s failed: %s\n", status->source, status->why);
	foreach(const struct dropped *, dropped, &model->dropped)
		if (dropped->events.value)
			screen_add(screen, INK_YELLOW,
				   "%s dropped %" PRIu64 " events; 'socstat doctor' has the fix.\n",
				   dropped->source, dropped->events.value);
	if (model->omitted_objects.value)
		screen_add(screen, INK_YELLOW,
			   "Objects left out, because there were too many: %" PRIu64 ".\n",
			   model->omitted_objects.value);
	if (model_withholds_counters(model))
		screen_add(screen, INK_YELLOW,
			   "GPU and CPU counters are for root, and the module's gid group.\n");
}

void warnings_write_json(struct text *out, const struct model *model)
{
	struct screen screen = screen_for(-1);
	struct subjects subjects = { 0 };
	char *rest;

	screen.columns = SIZE_MAX;
	warnings_write(&screen, model);
	subjects_list(&subjects, model);
	foreach(const struct subject *, subject, &subjects.list)
		if (subject->type->drawing && subject->type->drawing->warn)
			subject->type->drawing->warn(&screen, subject);
	subjects_free(&subjects);
	json_begin_list(out, "warnings");
	for (char *line = strtok_r(text_string(&screen.text), "\n", &rest); line;
	     line = strtok_r(NULL, "\n", &rest)) {
		json_begin_item(out);
		json_add_string(out, "text", line);
		text_add(out, "}");
	}
	json_end_list(out);
	text_free(&screen.text);
}

void tables_add_bar(struct screen *screen, enum ink ink, const char *name, double share,
		    const char *detail)
{
	int length = share > 0 ? BAR_WIDTH : 0;

	if (share > 0 && share < 1)
		length = (int)(share * BAR_WIDTH + 0.5);
	screen_add(screen, INK_PLAIN, "%17s |", name);
	screen_add(screen, ink, "%-*.*s", BAR_WIDTH, length, BAR);
	screen_add(screen, INK_PLAIN, "| %6s%*s\n", format_value(share, UNIT_SHARE).text,
		   *detail ? 13 : 0, detail);
}

bool tables_add_shares(struct screen *screen, const struct subject *subject,
		       const struct figure *figure, const char *title, double least)
{
	struct pool pool = { 0 };
	bool any = false;

	foreach(const void *, item, figure_items(figure, subject)) {
		const struct result share = figure_get(subject, figure, item);

		if (!(share.value > least))
			continue;
		if (any)
			screen_add(screen, INK_PLAIN, ",");
		else
			screen_add(screen, INK_PLAIN, "%s", title);
		screen_add(screen, INK_PLAIN, " %s %s%s",
			   result_name(&share, &pool) + strlen(figure->item_prefix),
			   share.estimated ? "~" : "", format_value(share.value, UNIT_SHARE).text);
		any = true;
	}
	pool_free(&pool);
	return any;
}

void tables_add_name(struct screen *screen, const struct subject *subject)
{
	screen_add(screen, INK_BOLD, "%s", subject->name);
	screen_tab(screen, TABLE_VALUE_COLUMN);
}

struct figure_line {
	struct screen *screen; /* NULL to only count */
	size_t count;
	struct pool pool;
};

static void add_figure(void *context, const struct result *result)
{
	struct figure_line *line = context;

	if (line->screen)
		screen_add(line->screen, INK_PLAIN, "%s%s %s%s", line->count ? ", " : "",
			   result_name(result, &line->pool), result->estimated ? "~" : "",
			   format_value(result->value, result->unit).text);
	line->count++;
}

void tables_add_figures(struct screen *screen, const struct subject *subject)
{
	struct figure_line line = { .screen = screen };

	tables_add_name(screen, subject);
	figures_walk(subject, NULL, add_figure, &line);
	screen_add(screen, INK_PLAIN, "\n");
	pool_free(&line.pool);
}

struct subject_list tables_rank(struct subjects *subjects, const struct subject_type *type)
{
	const struct figure *first = type->figures->items ? NULL : type->figures;
	struct subject_list ranked =
		first ? subjects_ranked(subjects, first) : (struct subject_list){ 0 };

	for_each_subject(subject, subjects, type) {
		struct figure_line line = { 0 };

		figures_walk(subject, NULL, add_figure, &line);
		if (line.count && !(first && figure_value(subject, first) > 0))
			set_append(&subjects->pool, &ranked, subject);
	}
	return ranked;
}

void tables_add_ranked(struct screen *screen, const struct subject_list *ranked,
		       void (*add_row)(struct screen *screen, const struct subject *subject))
{
	for (size_t i = 0; i < ranked->count && i < TABLE_ROWS_MAX; i++)
		add_row(screen, ranked->items[i]);
	if (ranked->count > TABLE_ROWS_MAX)
		screen_add(screen, INK_PLAIN, "  and %zu more\n", ranked->count - TABLE_ROWS_MAX);
}

static void add_lines(struct view *view)
{
	struct screen lines = { .columns = view->screen->columns,
				.indent = TABLE_VALUE_COLUMN,
				.colour = view->screen->colour };

	for_each_type(type) {
		if (!type->drawing) {
			const struct subject_list ranked = tables_rank(&view->subjects, type);

			tables_add_ranked(&lines, &ranked, tables_add_figures);
		} else if (type->drawing->line) {
			for_each_subject(subject, &view->subjects, type)
				type->drawing->line(&lines, subject);
		}
	}
	if (lines.text.length)
		text_printf(&view->screen->text, "\n%s", text_string(&lines.text));
	text_free(&lines.text);
}

static void add_table(struct view *view, const struct drawing *drawing)
{
	struct subject_list ranked = { 0 };

	if (drawing->table)
		drawing->table(view);
	else if (drawing->top_figure)
		ranked = subjects_ranked(&view->subjects, drawing->top_figure);
	if (!ranked.count)
		return;
	screen_add(view->screen, INK_PLAIN, "\n");
	screen_add(view->screen, INK_BOLD, "%s\n", drawing->top_heading);
	tables_add_ranked(view->screen, &ranked, drawing->top_row);
}

void tables_write(struct screen *screen, const struct model *model,
		  const struct selection *selection, const char *span)
{
	struct view view = { .screen = screen, .model = model, .selection = selection };

	subjects_list(&view.subjects, model);
	tables_write_title(screen, model, span);
	for_each_type(type)
		if (type->drawing)
			add_table(&view, type->drawing);
	for_each_type(type)
		if (type->drawing && type->drawing->last_table)
			type->drawing->last_table(&view);
	add_lines(&view);
	warnings_write(screen, model);
	subjects_free(&view.subjects);
}
