// SPDX-License-Identifier: GPL-2.0-only
/* socstat snapshot: the totals and their context, as one file. */
#include "base/file.h"
#include "cmd/commands.h"
#include "model/snapshot.h"

int snapshot_main(int argc, char **argv)
{
	struct input input = { 0 };
	const char *output = NULL;
	const struct flag flags[] = {
		{ "output", "FILE", "Replace FILE atomically, instead of printing.",
		  .text = &output },
		INPUT_FLAGS(&input),
		{ 0 },
	};
	const struct usage usage = {
		.synopsis = "snapshot [OPTIONS]",
		.summary =
			"Print the totals with the time of day, temperatures, idle states and wake-up\n"
			"sources. Every command reads the result with --source.",
		.examples = "  socstat snapshot > report.snapshot\n",
		.flags = flags,
	};
	struct model model = { 0 };
	struct text out = { 0 };

	flags_parse(argc, argv, &usage);
	input_open(&input, &model);
	snapshot_write(&out, &model);
	input_close(&input);
	output_text_for(model_readers(&model), output, &out);
	model_free(&model);
	return EXIT_SUCCESS;
}
