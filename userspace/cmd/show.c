// SPDX-License-Identifier: GPL-2.0-only
/* socstat show: the figures, as tables for a person or as a list for a program. */
#include <unistd.h>

#include "base/file.h"
#include "cmd/commands.h"
#include "model/interval.h"
#include "output/output.h"
#include "sampler/sampler.h"

enum {
	SHOW_TABLE,
	SHOW_JSON,
	SHOW_TSV
};

struct show {
	int format;
	struct selection selection;
	struct input input;
	struct gpu_sampler *sampler;
	struct model totals; /* the last reading */
};

static void print_report(const struct show *show, const struct model *model, const char *span)
{
	struct screen screen = screen_for(STDOUT_FILENO);

	if (show->format == SHOW_JSON) {
		text_add(&screen.text, "{");
		figure_list_write_json(&screen.text, model, &show->selection, false);
		text_add(&screen.text, "}\n");
	} else if (show->format == SHOW_TSV) {
		figure_list_write_tsv(&screen.text, model, &show->selection);
	} else {
		if (model != &show->totals)
			screen_add(&screen, INK_PLAIN, "\n");
		tables_write(&screen, model, &show->selection, span);
	}
	print_text(&screen.text);
}

static void print_interval(struct show *show)
{
	struct model now = { 0 }, interval = { 0 };
	struct error error;
	bool restart;

	gpu_sampler_flush(show->sampler);
	if (!input_read(&show->input, &now, &error))
		die("%s", error.text);
	restart = interval_between(&interval, &show->totals, &now);
	print_report(show, &interval,
		     restart ? "since counting began again" : "since the last report");
	model_free(&interval);
	model_free(&show->totals);
	show->totals = now;
}

int show_main(int argc, char **argv)
{
	static const char *const formats[] = {
		[SHOW_TABLE] = "table", [SHOW_JSON] = "json", [SHOW_TSV] = "tsv", NULL
	};
	struct show show = { .format = SHOW_TABLE };
	int sampling = SAMPLING_OFF;
	const struct flag flags[] = {
		{ "format", NULL,
		  "The default is table; the others list every figure that is known.",
		  .choice = &show.format, .choices = formats },
		SAMPLING_FLAG(&sampling),
		RESIDENCY_FLAGS(&show.selection),
		COUNTING_FLAGS(&show.input.counting),
		INPUT_FLAGS(&show.input),
		{ 0 },
	};
	const struct usage usage = {
		.synopsis = "show [OPTIONS] [INTERVAL [COUNT]]",
		.summary =
			"Show the totals. With an INTERVAL in seconds, go on to show each interval, like\n"
			"vmstat, for COUNT reports in all.",
		.examples = "  socstat\n"
			    "  socstat show --gpu.sample 2\n"
			    "  socstat show --format tsv | grep capped\n"
			    "  socstat show --residency.include 'cpufreq/*' 0.5 10\n",
		.flags = flags,
		.most_operands = 2,
	};
	const int first = flags_parse(argc, argv, &usage);
	uint64_t interval_ns = 0, count = 1;

	if (first < argc) {
		interval_ns = flags_duration_ns("INTERVAL", argv[first]);
		count = UINT64_MAX;
		show.input.watching = true;
	}
	if (first + 1 < argc)
		count = flags_count("COUNT", argv[first + 1], UINT32_MAX);

	input_open(&show.input, &show.totals);
	selection_note_unused(&show.selection, &show.totals);
	print_report(&show, &show.totals, input_span(&show.input));
	if (!interval_ns && sampling != SAMPLING_OFF)
		note("--gpu.sample needs time to count in; give an INTERVAL");
	else
		show.sampler = sampling_start(sampling, &show.input);

	while (--count) {
		sleep_ns(interval_ns);
		print_interval(&show);
	}
	gpu_sampler_stop(show.sampler);
	model_free(&show.totals);
	input_close(&show.input);
	return EXIT_SUCCESS;
}
