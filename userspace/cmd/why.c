// SPDX-License-Identifier: GPL-2.0-only
/* socstat why: what held the board back or kept it awake, in sentences. */
#include <unistd.h>

#include "base/file.h"
#include "cmd/commands.h"
#include "cmd/window.h"
#include "findings/timeline.h"
#include "output/output.h"
#include "output/tables.h"

enum {
	WHY_TEXT,
	WHY_JSON
};

static void write_report(struct screen *screen, int format, const struct window *window,
			 const struct findings *findings)
{
	if (format == WHY_JSON) {
		text_add(&screen->text, "{");
		finding_list_write_report(&screen->text, &window->model, findings);
		text_add(&screen->text, "}\n");
	} else {
		tables_write_title(screen, &window->model, window->span);
		finding_list_write(screen, findings);
	}
}

int why_main(int argc, char **argv)
{
	static const char *const formats[] = { [WHY_TEXT] = "text", [WHY_JSON] = "json", NULL };
	struct window window = { .sampling = SAMPLING_OFF };
	const char *output = NULL;
	int format = WHY_TEXT;
	const struct flag flags[] = {
		{ "format", NULL, "The default is text.", .choice = &format, .choices = formats },
		{ "output", "FILE", "Report there, and not on standard output.", .text = &output },
		SAMPLING_FLAG(&window.sampling),
		INPUT_FLAGS(&window.input),
		{ 0 },
	};
	const struct usage usage = {
		.synopsis = "why [OPTIONS] [INTERVAL | -- COMMAND [ARGUMENT...]]",
		.summary =
			"Say what held the board back or kept it awake, the costliest first: since\n"
			"counting began, over the next INTERVAL seconds, or while COMMAND runs.",
		.examples = "  socstat why\n"
			    "  socstat why 10\n"
			    "  socstat why -- ./benchmark\n"
			    "  socstat why --source report.snapshot\n"
			    "  socstat why --source /var/lib/socstat --since 02:50 --until 03:10\n",
		.flags = flags,
		.most_operands = -1,
	};
	struct timeline timeline = { 0 };
	struct episodes episodes = { .take = timeline_add, .context = &timeline };
	struct findings findings = { 0 };
	struct screen screen;
	struct error error;

	window_parse(&window, argc, argv, flags_parse(argc, argv, &usage));
	output_check(output);
	if (!window.command && !window.interval_ns && input_is_recording(&window.input)) {
		window.input.on_step = episodes_add_step;
		window.input.step_context = &episodes;
	}
	if (!window_measure(&window, &error))
		die("%s", error.text);
	episodes_finish(&episodes);
	if (window.input.on_step)
		timeline_findings(&timeline, &window.model, &findings);
	else
		findings_list(&findings, &window.model);

	screen = screen_for(output ? -1 : STDOUT_FILENO);
	write_report(&screen, format, &window, &findings);
	output_text_for(model_readers(&window.model), output, &screen.text);
	findings_free(&findings);
	timeline_free(&timeline);
	model_free(&window.model);
	return window.status ? window.status : !window.sampled;
}
