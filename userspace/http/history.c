// SPDX-License-Identifier: GPL-2.0-only
#include "http/routes.h"
#include "output/json.h"
#include "output/output.h"
#include "output/tables.h"
#include "subjects/clock/episodes.h"

/* The window is divided into this many parts, and the steps of one part make a point. */
#define POINTS_MAX 120
#define SERIES_MAX 16384
#define EPISODES_MAX 500

struct column {
	const char *subject, *figure;
	struct description description;
	float values[POINTS_MAX];
};

struct history {
	const struct selection *selection;
	uint64_t since_ns, part_ns;
	struct model sum;
	struct episodes episodes;

	struct model point; /* the steps so far of the part @at */
	size_t at;
	struct period points[POINTS_MAX]; /* unknown for a part with no step */
	SET_OF(struct column) columns;
	struct pool pool;
};

static int by_name(const void *context, const void *left, const void *right)
{
	const struct column *a = left, *b = right;
	const int order = strcmp(a->subject, b->subject);

	(void)context;
	return order ? order : strcmp(a->figure, b->figure);
}

static void store_figure(void *context, const struct result *result, const char *name)
{
	struct history *history = context;
	struct column key, *column;
	size_t at;

	key.subject = result->subject->name;
	key.figure = name;
	if (!set_locate(as_set(&history->columns), by_name, NULL, &key, &at)) {
		if (history->columns.count == SERIES_MAX)
			return;
		column = pool_take(&history->pool, sizeof(*column));
		column->subject = pool_copy(&history->pool, key.subject);
		column->figure = pool_copy(&history->pool, name);
		column->description = figure_describe(result);
		for (size_t i = 0; i < POINTS_MAX; i++)
			column->values[i] = NAN;
		set_insert(&history->pool, &history->columns, at, column);
	}
	column = history->columns.items[at];
	column->values[history->at] = (float)result->value;
}

static void finish_point(struct history *history)
{
	if (sum_finish(&history->point)) {
		history->points[history->at] = (struct period){ history->point.window_start_ns,
								history->point.wall_clock_ns };
		figure_list_walk(&history->point, history->selection, store_figure, history);
	}
	model_free(&history->point);
}

static void add_step(const struct step *step, void *context)
{
	struct history *history = context;
	const uint64_t middle_ns = step->start_ns + (step->end_ns - step->start_ns) / 2;
	const uint64_t at = (middle_ns - history->since_ns) / history->part_ns;

	sum_add_step(step, &history->sum);
	episodes_add_step(step, &history->episodes);
	/* The mean over a gap is not drawn, or it would look like readings. */
	if (step->spans_gap || at >= POINTS_MAX)
		return;
	if (at != history->at)
		finish_point(history);
	history->at = at;
	sum_add_step(step, &history->point);
}

static void add_gap(const struct gap *gap, void *context)
{
	sum_add_gap(gap, &((struct history *)context)->sum);
}

static void write_column(struct text *out, const struct history *history,
			 const struct column *column)
{
	const char *separator = "";

	json_begin_item(out);
	json_add_figure(out, column->subject, column->figure, column->description.unit);
	json_add_description(out, &column->description);
	json_begin_list(out, "values");
	for (size_t i = 0; i < POINTS_MAX; i++) {
		if (!history->points[i].since.known)
			continue;
		text_printf(out, isfinite(column->values[i]) ? "%s%.5g" : "%snull", separator,
			    column->values[i]);
		separator = ",";
	}
	text_add(out, "]}");
}

static void write_history(struct text *out, const struct history *history)
{
	struct episode_list episodes = history->episodes.list;

	json_begin_list(out, "points");
	for (size_t i = 0; i < POINTS_MAX; i++) {
		if (!history->points[i].since.known)
			continue;
		json_begin_item(out);
		json_add_u64(out, "start_ms", history->points[i].since.value / MILLION);
		json_add_u64(out, "end_ms", history->points[i].until.value / MILLION);
		text_add(out, "}");
	}
	json_end_list(out);
	json_begin_list(out, "series");
	foreach(const struct column *, column, &history->columns)
		write_column(out, history, column);
	json_end_list(out);

	json_add_u64(out, "episode_count", episodes.count);
	if (episodes.count > EPISODES_MAX) {
		episodes.items += episodes.count - EPISODES_MAX;
		episodes.count = EPISODES_MAX;
	}
	episode_list_write_json(out, &episodes);
	if (!history->sum.session)
		return;
	json_add_window(out, &history->sum);
	finding_list_write_json(out, &history->sum);
	warnings_write_json(out, &history->sum);
}

bool history_write_json(struct text *out, const char *folder, struct period period,
			const struct selection *selection, struct error *error)
{
	const uint64_t part_ns = (period.until.value - period.since.value) / POINTS_MAX + 1;
	struct history history = { .selection = selection,
				   .since_ns = period.since.value,
				   .part_ns = part_ns };
	const struct step_visitor visitor = { .step = add_step,
					      .gap = add_gap,
					      .context = &history,
					      .stride_ns = part_ns / 2 < SUM_STRIDE_NS ?
								   part_ns / 2 :
								   SUM_STRIDE_NS };
	const bool done = steps_walk(folder, period, &visitor, error);

	finish_point(&history);
	sum_finish(&history.sum);
	if (done)
		write_history(out, &history);
	model_free(&history.sum);
	pool_free(&history.episodes.pool);
	pool_free(&history.pool);
	return done;
}
