// SPDX-License-Identifier: GPL-2.0-only
/* socstat diff: two snapshots side by side, biggest change first. */
#include <unistd.h>

#include "base/file.h"
#include "cmd/commands.h"
#include "cmd/verdict.h"
#include "cmd/window.h"
#include "model/snapshot.h"
#include "output/json.h"

#define FIRST_VALUE_COLUMN 44
#define SAME_VALUE 0.001
#define SAME_LENGTH 0.05

enum {
	DIFF_TABLE,
	DIFF_JSON
};

static void add_change(struct screen *screen, const struct pair *pair)
{
	const double a = pair->values[0], b = pair->values[1];
	const enum ink ink = b > a ? INK_YELLOW : INK_CYAN;

	if (isnan(a) || isnan(b))
		screen_add(screen, INK_PLAIN, " %11s", isnan(a) ? "only in B" : "only in A");
	else if (pair->unit == UNIT_SHARE)
		screen_add(screen, ink, " %+7.1f pts", 100 * (b - a));
	else if (pair->unit == UNIT_CELSIUS)
		screen_add(screen, ink, " %+9.1f C", b - a);
	else if (a == 0)
		screen_add(screen, ink, " %11s", "from 0");
	else if (b > 10 * a)
		screen_add(screen, ink, " %10.3gx", b / a);
	else
		screen_add(screen, ink, " %+10.1f%%", 100 * (b - a) / a);
}

static void add_lengths(struct screen *screen, const struct model models[2], char **paths)
{
	for (int i = 0; i < 2; i++) {
		const double asleep = (double)models[i].suspended_ns.value / 1e9;

		screen_add(screen, INK_PLAIN, "%c: %s, %s", "AB"[i], paths[i],
			   format_ns(model_elapsed_ns(&models[i])).text);
		if (asleep > 0)
			screen_add(screen, INK_PLAIN, ", %s of it suspended",
				   format_value(asleep, UNIT_SECONDS).text);
		screen_add(screen, INK_PLAIN, "\n");
	}
	if (!strcmp(models[0].session, models[1].session))
		screen_add(screen, INK_YELLOW,
			   "They are of one session, so the later one includes the earlier.\n");
}

static bool has_several(const struct runs runs[2])
{
	return runs[0].count + runs[1].count > 2;
}

static void add_run_counts(struct screen *screen, const struct comparison *comparison,
			   const struct runs runs[2], char **paths)
{
	for (int i = 0; i < 2; i++)
		screen_add(screen, INK_PLAIN, "%c: %s, %zu run%s\n", "AB"[i], paths[i],
			   runs[i].count, runs[i].count == 1 ? "" : "s");
	screen_add(screen, INK_PLAIN,
		   "Values are means. Changes that noise explains, and so are left out: %zu.\n",
		   comparison->within_noise);
}

static double deviation_of(const struct pair *pair, const struct runs runs[2], int side)
{
	return runs[side].count > 1 && !isnan(pair->values[side]) ? pair->deviations[side] : NAN;
}

static void add_deviations(struct screen *screen, const struct pair *pair,
			   const struct runs runs[2])
{
	screen_add(screen, INK_PLAIN, "%*s %11s %11s\n", FIRST_VALUE_COLUMN, "standard deviation",
		   format_value(deviation_of(pair, runs, 0), pair->unit).text,
		   format_value(deviation_of(pair, runs, 1), pair->unit).text);
}

static void add_blind_spots(struct screen *screen, const struct model models[2])
{
	for_each_type(type) {
		for (int i = 0; i < 2 && type->has_blind_spot; i++) {
			struct text why = { 0 };

			if (type->has_blind_spot(&models[i], &why))
				screen_add(screen, INK_YELLOW, "%c: %s\n", "AB"[i],
					   text_string(&why));
			text_free(&why);
		}
	}
}

/* Whether both are the same, but for a factor such as the runs' length. */
static bool tell_the_same(const struct pair *a, const struct pair *b)
{
	if (a->unit == UNIT_JOULES && b->unit == UNIT_WATTS)
		return fabs(a->values[0] * b->values[1] / (a->values[1] * b->values[0]) - 1) <
		       SAME_LENGTH;
	return a->unit == b->unit &&
	       fabs(a->values[0] - b->values[0]) <= SAME_VALUE * a->values[0] &&
	       fabs(a->values[1] - b->values[1]) <= SAME_VALUE * a->values[1];
}

/* A figure repeats one of its subject that comes before it in their table. An owner is news. */
static bool repeats_another(const struct pairs *pairs, const struct pair *pair)
{
	if (pair->figure->items && pair->figure->items->usual_names)
		return false;
	foreach(const struct pair *, other, pairs)
		if (other->subject == pair->subject && other->figure < pair->figure &&
		    !other->figure->items && tell_the_same(other, pair))
			return true;
	return false;
}

static void add_rows(struct screen *screen, const struct pairs *pairs, const struct runs runs[2])
{
	foreach(const struct pair *, pair, pairs) {
		if (repeats_another(pairs, pair))
			continue;
		screen_add(screen, INK_PLAIN, "%s %s%s", pair->subject, pair->name,
			   pair->relative ? " (relative)" : "");
		screen_tab(screen, FIRST_VALUE_COLUMN);
		screen_add(screen, INK_PLAIN, " %11s %11s",
			   format_value(pair->values[0], pair->unit).text,
			   format_value(pair->values[1], pair->unit).text);
		add_change(screen, pair);
		screen_add(screen, INK_PLAIN, "\n");
		if (has_several(runs))
			add_deviations(screen, pair, runs);
	}
}

static void write_table(struct screen *screen, const struct comparison *comparison,
			const struct model models[2], const struct runs runs[2], char **paths)
{
	struct verdict verdict = verdict_of(comparison, models, runs);

	screen_add(screen, INK_BOLD, "%s\n", text_string(&verdict.text));
	text_free(&verdict.text);
	if (has_several(runs))
		add_run_counts(screen, comparison, runs, paths);
	else
		add_lengths(screen, models, paths);
	if (comparison->includes_suspend)
		screen_add(
			screen, INK_YELLOW,
			"One slept more, so shares of time and counts per second include the time suspended. Means and ratios describe the time awake.\n");
	if (comparison->has_unseen)
		add_blind_spots(screen, models);
	screen_add(screen, INK_PLAIN, "\n");
	if (!comparison->pairs.count && !comparison->unsettled.count) {
		screen_add(screen, INK_PLAIN, "No change.\n");
		return;
	}

	screen_tab(screen, FIRST_VALUE_COLUMN);
	screen_add(screen, INK_BOLD, " %11s %11s %11s\n", "A", "B", "change");
	add_rows(screen, &comparison->pairs, runs);
	if (comparison->unsettled.count)
		screen_add(screen, INK_YELLOW,
			   "The runs are too few or too noisy to settle these; make more:\n");
	add_rows(screen, &comparison->unsettled, runs);
	foreach(const struct follower *, follower, &comparison->followers)
		screen_add(screen, INK_PLAIN, "Left out: %s, which follows %s.\n",
			   follower->subject, follower->leader);
}

static void add_json_pairs(struct text *out, const char *name, const struct pairs *pairs,
			   const struct runs runs[2])
{
	json_begin_list(out, name);
	foreach(const struct pair *, pair, pairs) {
		json_begin_item(out);
		json_add_figure(out, pair->subject, pair->name, pair->unit);
		json_add_double(out, "a", pair->values[0]);
		json_add_double(out, "b", pair->values[1]);
		if (has_several(runs)) {
			json_add_double(out, "a_deviation", deviation_of(pair, runs, 0));
			json_add_double(out, "b_deviation", deviation_of(pair, runs, 1));
		}
		text_add(out, pair->relative ? ",\"relative\":true}" : "}");
	}
	json_end_list(out);
}

static void write_json(struct text *out, const struct comparison *comparison,
		       const struct model models[2], const struct runs runs[2])
{
	struct verdict verdict = verdict_of(comparison, models, runs);

	text_add(out, "{");
	json_add_string(out, "verdict", text_string(&verdict.text));
	text_free(&verdict.text);
	if (!isnan(verdict.joules[0])) {
		json_add_double(out, "a_joules", verdict.joules[0]);
		json_add_double(out, "b_joules", verdict.joules[1]);
	}
	json_add_u64(out, "a_elapsed_ns", model_elapsed_ns(&models[0]).value / runs[0].count);
	json_add_u64(out, "b_elapsed_ns", model_elapsed_ns(&models[1]).value / runs[1].count);
	if (has_several(runs)) {
		json_add_u64(out, "a_runs", runs[0].count);
		json_add_u64(out, "b_runs", runs[1].count);
	}
	json_add_bool(out, "includes_suspend", comparison->includes_suspend);
	add_json_pairs(out, "changes", &comparison->pairs, runs);
	if (has_several(runs))
		add_json_pairs(out, "unsettled", &comparison->unsettled, runs);
	json_begin_list(out, "followers");
	foreach(const struct follower *, follower, &comparison->followers) {
		json_begin_item(out);
		json_add_string(out, "subject", follower->subject);
		json_add_string(out, "follows", follower->leader);
		text_add(out, "}");
	}
	json_end_list(out);
	text_add(out, "}\n");
}

static bool has_window(const char *path)
{
	return is_recording(path) && !is_folder_of_runs(path);
}

int diff_main(int argc, char **argv)
{
	static const char *const formats[] = { [DIFF_TABLE] = "table", [DIFF_JSON] = "json", NULL };
	struct input window = { 0 };
	int format = DIFF_TABLE;
	const struct flag flags[] = {
		{ "format", NULL, "The default is table.", .choice = &format, .choices = formats },
		PERIOD_FLAGS(&window),
		{ "power-model", "FILE", "Watts for each clock and rate, for both.",
		  .text = &window.power_file },
		{ 0 },
	};
	const struct usage usage = {
		.synopsis = "diff [OPTIONS] A B",
		.summary =
			"Compare two snapshots, recordings, servers or folders of runs, biggest change\n"
			"first. They may differ in length. With several runs, noise is left out.",
		.examples = "  socstat stat --save old.snapshot -- ./old-build\n"
			    "  socstat stat --save new.snapshot -- ./new-build\n"
			    "  socstat diff old.snapshot new.snapshot | head\n",
		.flags = flags,
		.most_operands = 2,
	};
	char **paths = argv + flags_parse(argc, argv, &usage);
	struct screen screen = screen_for(STDOUT_FILENO);
	struct comparison comparison = { 0 };
	struct model models[2] = { 0 };
	static struct runs runs[2];

	if (!paths[0] || !paths[1])
		die_of_usage(
			"diff needs two snapshots, from 'socstat stat --save FILE' or 'cat " SNAPSHOT_DEVICE
			"'");
	for (int i = 0; i < 2; i++) {
		/* Where only one is a recording, the window is its own. */
		struct input input = has_window(paths[i]) || !has_window(paths[!i]) ?
					     window :
					     (struct input){ 0 };

		input.file = paths[i];
		input.power_file = window.power_file;
		run_files_read(&runs[i], input);
		runs_sum(&runs[i], &models[i]);
	}

	if (has_several(runs))
		compare_runs(&comparison, models, runs);
	else
		compare(&comparison, models);
	if (format == DIFF_JSON)
		write_json(&screen.text, &comparison, models, runs);
	else
		write_table(&screen, &comparison, models, runs, paths);
	print_text(&screen.text);

	pool_free(&comparison.pool);
	for (int i = 0; i < 2; i++) {
		model_free(&models[i]);
		runs_free(&runs[i]);
	}
	return EXIT_SUCCESS;
}
