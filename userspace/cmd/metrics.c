// SPDX-License-Identifier: GPL-2.0-only
/* socstat metrics: one scrape. */
#include "base/file.h"
#include "cmd/commands.h"
#include "output/exposition.h"

int metrics_main(int argc, char **argv)
{
	static const char *const formats[] = {
		[FORMAT_OPENMETRICS] = "openmetrics",
		[FORMAT_PROMETHEUS] = "prometheus",
		[FORMAT_JSON] = "json",
		NULL,
	};
	struct selection selection = { 0 };
	struct input input = { 0 };
	const char *output = NULL;
	int format = -1;
	const struct flag flags[] = {
		{ "format", NULL, "The default is openmetrics, or prometheus with --output.",
		  .choice = &format, .choices = formats },
		{ "output", "FILE",
		  "Replace FILE atomically, for node_exporter's textfile collector.",
		  .text = &output },
		SELECTION_FLAGS(&selection),
		INPUT_FLAGS(&input),
		{ 0 },
	};
	const struct usage usage = {
		.synopsis = "metrics [OPTIONS]",
		.summary = "Print one scrape.",
		.examples =
			"  socstat metrics --format json | jq '.metrics[].name'\n"
			"  socstat metrics --output /var/lib/prometheus/node-exporter/socstat.prom\n",
		.flags = flags,
	};
	struct model model = { 0 };
	struct text out = { 0 };

	flags_parse(argc, argv, &usage);
	/* The textfile collector can't read OpenMetrics. */
	if (format < 0)
		format = output ? FORMAT_PROMETHEUS : FORMAT_OPENMETRICS;

	input_open(&input, &model);
	selection_note_unused(&selection, &model);
	expose(&out, format, &model, &selection, NULL);
	model_free(&model);
	input_close(&input);

	output_text(output, &out);
	return EXIT_SUCCESS;
}
