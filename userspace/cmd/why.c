// SPDX-License-Identifier: GPL-2.0-only
/* socstat why: what held the board back or kept it awake, in sentences. */
#include <unistd.h>

#include "base/file.h"
#include "cmd/commands.h"
#include "cmd/window.h"
#include "output/output.h"

enum {
	WHY_TEXT,
	WHY_JSON
};

static void write_json(struct text *out, const struct model *model)
{
	text_add(out, "{");
	finding_list_write_report(out, model);
	text_add(out, "}\n");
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
	struct screen screen;
	struct error error;

	window_parse(&window, argc, argv, flags_parse(argc, argv, &usage));
	output_check(output);
	if (!window_measure(&window, &error))
		die("%s", error.text);

	screen = screen_for(output ? -1 : STDOUT_FILENO);
	if (format == WHY_JSON)
		write_json(&screen.text, &window.model);
	else
		finding_list_write(&screen, &window.model, window.span);
	output_text(output, &screen.text);
	model_free(&window.model);
	return window.status ? window.status : !window.sampled;
}
