// SPDX-License-Identifier: GPL-2.0-only
/* socstat clocks: the tree of clks. */
#include <unistd.h>

#include "base/file.h"
#include "cmd/commands.h"
#include "subjects/clock/clk.h"

int clocks_main(int argc, char **argv)
{
	struct input input = { .skips_sensors = true };
	bool all = false;
	const struct flag flags[] = {
		{ "all", NULL, "Draw those that are off or unknown too.", .given = &all },
		INPUT_FLAGS(&input),
		{ 0 },
	};
	const struct usage usage = {
		.synopsis = "clocks [OPTIONS]",
		.summary = "Draw the tree of the clks that are on, with their rates and users.",
		.examples = "  sudo socstat clocks\n"
			    "  socstat clocks --all --source report.snapshot\n",
		.flags = flags,
	};
	struct screen screen = screen_for(STDOUT_FILENO);
	struct model model = { 0 };

	flags_parse(argc, argv, &usage);
	input_open(&input, &model);
	input_close(&input);
	clks_write_tree(&screen, &model, all);
	print_text(&screen.text);
	model_free(&model);
	return EXIT_SUCCESS;
}
