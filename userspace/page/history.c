// SPDX-License-Identifier: GPL-2.0-only
#include "page/history.h"

#include "base/file.h"
#include "findings/timeline.h"
#include "model/snapshot.h"
#include "output/json.h"
#include "output/output.h"
#include "output/tables.h"
#include "subjects/energy/energy.h"

/* Time is divided into parts, and the steps of one part make a point. */
#define POINTS_MAX 120
/* Long parts are multiples of this, so that windows of nearly one length have the same. */
#define PART_UNIT_NS (30 * BILLION)
#define SERIES_MAX 16384
#define EPISODES_MAX 500
#define PRESENT_NS (2 * BILLION)

struct column {
	const char *subject, *figure;
	struct description description;
	float values[POINTS_MAX];
};

/* The last episodes that ended. */
struct latest {
	struct episode ring[EPISODES_MAX];
	size_t count; /* of all */
};

struct history {
	struct history_source *source;
	struct period period;
	uint64_t first_part; /* that lies wholly in the window */
	struct model sum;
	struct episodes episodes;
	struct timeline timeline;
	struct latest caps, others;

	struct model point; /* the steps so far of the part @at */
	size_t at;
	struct period points[POINTS_MAX]; /* unknown for a part with no step */
	uint64_t elapsed_ns[POINTS_MAX]; /* less than its period, if that has a gap */
	SET_OF(struct column) columns;
	size_t left_out, most_left_out; /* series: in this point, and in any one */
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
		if (history->columns.count == SERIES_MAX) {
			history->left_out++;
			return;
		}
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
		history->elapsed_ns[history->at] = model_elapsed_ns(&history->point).value;
		power_file_apply(history->source->power_tables, &history->point);
		figure_list_walk(&history->point, history->source->selection, store_figure,
				 history);
	}
	if (history->left_out > history->most_left_out)
		history->most_left_out = history->left_out;
	history->left_out = 0;
	model_free(&history->point);
}

static void add_piece(struct history *history, const struct piece *piece)
{
	/* The part in which the window starts joins the next. */
	const uint64_t at =
		piece->part + 1 == history->first_part ? 0 : piece->part - history->first_part;
	struct model model = { 0 };
	struct text text = { 0 };
	struct error error;
	struct step step;
	size_t used;

	gzip_read(&text, piece->packed.data, piece->packed.length, SIZE_MAX, &used);
	if (snapshot_parse(text_string(&text), text.length, "", &model, &error)) {
		step = (struct step){ .interval = &model, .start_ns = model.window_start_ns.value };
		sum_add_step(&step, &history->sum);
		/* The mean over a gap is not drawn, or it would look like readings. */
		if (at < POINTS_MAX && piece->part != PART_OF_GAP) {
			if (at != history->at)
				finish_point(history);
			history->at = at;
			sum_add_step(&step, &history->point);
		}
	}
	model_free(&model);
	text_free(&text);
}

static void add_digest(const struct digest *digest, void *context)
{
	struct history *history = context;

	foreach(const struct piece *, piece, &digest->pieces)
		add_piece(history, piece);
	foreach(const struct gap *, gap, &digest->gaps)
		sum_add_gap(gap, &history->sum);
	foreach(const struct episode *, episode, &digest->episodes) {
		const struct episode *start = NULL;

		if (episode_is_cap(episode) && episode->earlier_ns &&
		    episode->start_ns <= history->sum.window_start_ns.value)
			start = outer_cap_before(history->source, history->period.since.value,
						 episode);
		if (start)
			episodes_add(start, &history->episodes);
		episodes_add(episode, &history->episodes);
	}
}

static void finish_caps(struct history *history)
{
	const uint64_t until_ns = history->period.until.value;
	struct outer_caps later = { 0 };

	/* A window that follows the present has nothing after it. */
	if (until_ns - wall_clock_ns() + PRESENT_NS <= 2 * PRESENT_NS)
		return;
	for (size_t i = 0; i < history->episodes.count; i++) {
		const struct episode *cap = &history->episodes.open[i], *end = NULL;

		if (cap->unfinished && cap->end_ns >= history->sum.wall_clock_ns.value)
			end = outer_cap_after(history->source, until_ns, cap, &later);
		if (end)
			episodes_add(end, &history->episodes);
	}
	pool_free(&later.pool);
}

static void add_episode(const struct episode *episode, void *context)
{
	struct history *history = context;
	struct latest *latest = episode_is_cap(episode) ? &history->caps : &history->others;
	struct episode *place = &latest->ring[latest->count % EPISODES_MAX];

	timeline_add(episode, &history->timeline);
	if (latest == &history->others && !episode_matters(episode))
		return;
	episode_free(place);
	*place = episode_copy(episode);
	latest->count++;
}

static void write_latest(struct text *out, const char *name, const char *count_name,
			 struct latest *latest, struct pool *pool)
{
	struct episode_list list = { 0 };

	for (size_t i = 0; i < latest->count && i < EPISODES_MAX; i++)
		set_append(pool, &list, &latest->ring[i]);
	episode_list_sort(&list);
	json_add_u64(out, count_name, latest->count);
	episode_list_write_json(out, name, &list);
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

static void list_worst(const struct findings *findings, struct worst_episodes *worst)
{
	for (size_t rank = 0; rank < COUNT_OF(worst->periods); rank++)
		foreach(const struct finding *, finding, &findings->list)
			if (rank < finding->episodes.count &&
			    worst->count < COUNT_OF(worst->periods))
				worst->periods[worst->count++] = *finding->episodes.items[rank];
}

static void write_history(struct text *out, struct history *history, struct worst_episodes *worst)
{
	struct findings findings = { 0 };

	json_add_u64(out, "since_ms", history->period.since.value / MILLION);
	json_add_u64(out, "until_ms", history->period.until.value / MILLION);
	json_add_own_time_zone(out, history->period.until.value);
	json_begin_list(out, "points");
	for (size_t i = 0; i < POINTS_MAX; i++) {
		if (!history->points[i].since.known)
			continue;
		json_begin_item(out);
		json_add_u64(out, "start_ms", history->points[i].since.value / MILLION);
		json_add_u64(out, "end_ms", history->points[i].until.value / MILLION);
		json_add_u64(out, "elapsed_ms", history->elapsed_ns[i] / MILLION);
		text_add(out, "}");
	}
	json_end_list(out);
	json_begin_list(out, "series");
	foreach(const struct column *, column, &history->columns)
		write_column(out, history, column);
	json_end_list(out);
	json_add_u64(out, "series_left_out", history->most_left_out);

	write_latest(out, "episodes", "episode_count", &history->caps, &history->pool);
	write_latest(out, "other_episodes", "other_episode_count", &history->others,
		     &history->pool);
	if (!history->sum.session)
		return;
	json_add_window(out, &history->sum);
	power_file_apply(history->source->power_tables, &history->sum);
	timeline_findings(&history->timeline, &history->sum, &findings);
	finding_list_write_json(out, &findings);
	if (worst)
		list_worst(&findings, worst);
	findings_free(&findings);
	warnings_write_json(out, &history->sum);
}

bool history_write_json(struct text *out, struct history_source *source, struct period period,
			struct worst_episodes *worst, struct error *error)
{
	struct history *history = allocated(calloc(1, sizeof(*history)));
	uint64_t part_ns = (period.until.value - period.since.value + POINTS_MAX - 1) / POINTS_MAX;
	bool done;

	if (part_ns > PART_UNIT_NS)
		part_ns += (PART_UNIT_NS - part_ns % PART_UNIT_NS) % PART_UNIT_NS;
	history->source = source;
	history->period = period;
	history->first_part = (period.since.value + part_ns - 1) / part_ns;
	history->episodes = (struct episodes){ .take = add_episode, .context = history };
	done = digests_walk(source, period, part_ns, add_digest, history, error);
	finish_point(history);
	finish_caps(history);
	episodes_finish(&history->episodes);
	sum_finish(&history->sum);
	if (done)
		write_history(out, history, worst);

	for (size_t i = 0; i < EPISODES_MAX; i++) {
		episode_free(&history->caps.ring[i]);
		episode_free(&history->others.ring[i]);
	}
	timeline_free(&history->timeline);
	model_free(&history->sum);
	pool_free(&history->pool);
	free(history);
	return done;
}
