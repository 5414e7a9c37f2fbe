// SPDX-License-Identifier: GPL-2.0-only
/* socstat episodes: when each clock was capped, in a recording. */
#include <unistd.h>

#include "base/file.h"
#include "cmd/commands.h"
#include "output/json.h"
#include "subjects/clock/episodes.h"

enum {
	EPISODES_TABLE,
	EPISODES_JSON,
	EPISODES_TSV
};

struct search {
	struct episodes episodes;
	struct model sum; /* for the window's ends, and its gaps */
};

static void add_step(const struct step *step, void *context)
{
	struct search *search = context;

	episodes_add_step(step, &search->episodes);
	sum_add_step(step, &search->sum);
}

static void add_gap(const struct gap *gap, void *context)
{
	sum_add_gap(gap, &((struct search *)context)->sum);
}

static bool has_limits(const struct model *model)
{
	foreach(const struct clock *, clock, objects_of(clock, model))
		if (clock->capped_ns.known)
			return true;
	return false;
}

static void write_report(struct screen *screen, int format, const struct search *search)
{
	if (format == EPISODES_TSV) {
		episode_list_write_tsv(&screen->text, &search->episodes.list);
	} else if (format == EPISODES_JSON) {
		text_add(&screen->text, "{");
		json_add_window(&screen->text, &search->sum);
		episode_list_write_json(&screen->text, &search->episodes.list);
		text_add(&screen->text, "}\n");
	} else {
		tables_write_title(screen, &search->sum, "");
		screen_add(screen, INK_PLAIN, "\n");
		episode_list_write(screen, &search->episodes.list);
	}
}

int episodes_main(int argc, char **argv)
{
	static const char *const formats[] = {
		[EPISODES_TABLE] = "table", [EPISODES_JSON] = "json", [EPISODES_TSV] = "tsv", NULL
	};
	struct input input = { 0 };
	int format = EPISODES_TABLE;
	const struct flag flags[] = {
		{ "format", NULL, "The default is table.", .choice = &format, .choices = formats },
		RECORDING_SOURCE_FLAGS(&input),
		{ 0 },
	};
	const struct usage usage = {
		.synopsis = "episodes --source FOLDER [OPTIONS]",
		.summary =
			"List each time that a clock was capped in a recording: when, for how long, to\n"
			"what rate, by whom, and how hot it was.",
		.examples = "  socstat episodes --source /var/lib/socstat --since 12h\n",
		.flags = flags,
	};
	struct screen screen = screen_for(STDOUT_FILENO);
	struct search search = { 0 };
	const struct step_visitor visitor = { .step = add_step,
					      .gap = add_gap,
					      .context = &search };
	struct error error;

	flags_parse(argc, argv, &usage);
	if (!steps_walk(input.file, period_of_recording(input.file, input.since, input.until),
			&visitor, &error) ||
	    !(sum_finish(&search.sum) || steps_explain_none(input.file, &error)))
		die("%s", error.text);
	if (!has_limits(&search.sum))
		die("caps were not counted in that window; they need the module, and cpufreq or devfreq");
	write_report(&screen, format, &search);
	print_text(&screen.text);
	model_free(&search.sum);
	pool_free(&search.episodes.pool);
	return EXIT_SUCCESS;
}
