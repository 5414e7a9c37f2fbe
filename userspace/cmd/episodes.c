// SPDX-License-Identifier: GPL-2.0-only
/* socstat episodes: when each clock was capped in a recording, or when any finding held. */
#include <unistd.h>

#include "base/file.h"
#include "cmd/commands.h"
#include "output/json.h"
#include "output/output.h"
#include "subjects/clock/clock.h"

#define KINDS_MAX 32

enum {
	EPISODES_TABLE,
	EPISODES_JSON,
	EPISODES_TSV
};

struct listing {
	const char *kind;
	struct episode_list list;
	struct model sum;
	struct pool pool;
};

static void add_episode(const struct episode *episode, void *context)
{
	struct listing *listing = context;

	if (!strcmp(listing->kind, "all") ? episode_is_listed(episode) :
					    !strcmp(listing->kind, episode->row->kind))
		set_append(&listing->pool, &listing->list,
			   episode_in_pool(&listing->pool, episode));
}

static bool has_limits(const struct model *model)
{
	foreach(const struct clock *, clock, objects_of(clock, model))
		if (clock->capped_ns.known)
			return true;
	return false;
}

static void write_report(struct screen *screen, int format, const struct listing *listing)
{
	const bool only_caps = !strcmp(listing->kind, "capped");

	if (only_caps && !has_limits(&listing->sum))
		die("caps were not counted in that window; they need the module, and cpufreq or devfreq");
	if (format == EPISODES_TSV) {
		episode_list_write_tsv(&screen->text, &listing->list, only_caps);
	} else if (format == EPISODES_JSON) {
		text_add(&screen->text, "{");
		json_add_window(&screen->text, &listing->sum);
		episode_list_write_json(&screen->text, "episodes", &listing->list);
		text_add(&screen->text, "}\n");
	} else {
		tables_write_title(screen, &listing->sum, "");
		screen_add(screen, INK_PLAIN, "\n");
		(only_caps ? episode_list_write_caps : episode_list_write)(screen, &listing->list);
	}
}

/* The first is the default. */
static void list_kinds(const char *kinds[KINDS_MAX])
{
	size_t count = 0;

	for_each_row(row) {
		bool is_new = row->kind && !(row->flags & FINDING_COSTLIEST);

		for (size_t i = 0; i < count && is_new; i++)
			is_new = strcmp(kinds[i], row->kind) != 0;
		if (is_new && count < KINDS_MAX - 2)
			kinds[count++] = row->kind;
	}
	kinds[count++] = "all";
	kinds[count] = NULL;
}

int episodes_main(int argc, char **argv)
{
	static const char *const formats[] = {
		[EPISODES_TABLE] = "table", [EPISODES_JSON] = "json", [EPISODES_TSV] = "tsv", NULL
	};
	static struct listing listing = { .kind = "capped" };
	struct input input = { 0 };
	int format = EPISODES_TABLE;
	const char *kinds[KINDS_MAX];
	const struct flag flags[] = {
		{ "kind", "KIND", "A kind of finding, such as hot; or all. The default is capped.",
		  .text = &listing.kind },
		{ "format", NULL, "The default is table.", .choice = &format, .choices = formats },
		RECORDING_SOURCE_FLAGS(&input),
		{ 0 },
	};
	const struct usage usage = {
		.synopsis = "episodes --source FOLDER [OPTIONS]",
		.summary =
			"List each time that a clock was capped in a recording: when, for how long, to\n"
			"what rate, by whom, and how hot it was. Or list those of another finding.",
		.examples = "  socstat episodes --source /var/lib/socstat --since 12h\n"
			    "  socstat episodes --source http://board7:9998 --kind all\n",
		.flags = flags,
	};
	struct screen screen = screen_for(STDOUT_FILENO);
	struct episodes episodes = { .take = add_episode, .context = &listing };
	struct error error;

	flags_parse(argc, argv, &usage);
	list_kinds(kinds);
	flags_choose("kind", listing.kind, kinds);
	if (!sum_read(input.file, period_of_recording(input.file, input.since, input.until),
		      episodes_add_step, &episodes, &listing.sum, &error))
		die("%s", error.text);
	episodes_finish(&episodes);
	episode_list_sort(&listing.list);
	write_report(&screen, format, &listing);
	print_text(&screen.text);
	model_free(&listing.sum);
	pool_free(&listing.pool);
	return EXIT_SUCCESS;
}
