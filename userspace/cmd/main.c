// SPDX-License-Identifier: GPL-2.0-only
#include <ctype.h>
#include <stdlib.h>

#include "cmd/commands.h"
#include "base/file.h"
#include "base/flags.h"
#include "socstat/version.h"

static const struct command {
	const char *name;
	int (*run)(int argc, char **argv);
	const char *summary;
} commands[] = {
	{ "show", show_main, "Tables for a person; the default" },
	{ "serve", serve_main,
	  "Serve the metrics, and a live page, over HTTP" },
	{ "metrics", metrics_main, "Print one scrape" },
	{ "residency", residency_main,
	  "Time and share for each rate, live or from a trace" },
	{ "delta", delta_main, "What grew since this consumer's last report" },
	{ "stat", stat_main, "What grew over one command's run" },
	{ "diff", diff_main,
	  "Two snapshots side by side, biggest change first" },
	{ "doctor", doctor_main,
	  "What works on this board, what doesn't, and the fix" },
};

static int help(void)
{
	struct text out = { 0 };

	text_add(
		&out,
		"Usage: socstat [COMMAND] [OPTIONS]\n\n"
		"Time at each clock rate, and Mali GPU and CPU counters, as the kernel\n"
		"totals them.\n\nCommands:\n");
	for (size_t i = 0; i < COUNT_OF(commands); i++)
		text_printf(&out, "  %-11s%s\n", commands[i].name,
			    commands[i].summary);
	text_add(
		&out,
		"\nExamples:\n"
		"  socstat 2                        tables, every two seconds\n"
		"  socstat serve --gpu.sample       for Prometheus and a browser, on port 9998\n"
		"  socstat stat -- ./benchmark      what the board did during one run\n"
		"\n'socstat COMMAND --help' lists a command's options, and 'socstat --version'\n"
		"prints the release.\n");
	print_text(&out);
	return EXIT_SUCCESS;
}

static int version(void)
{
	struct text out = { 0 };

	text_add(&out, "socstat " SOCSTAT_VERSION "\n");
	print_text(&out);
	return EXIT_SUCCESS;
}

int main(int argc, char **argv)
{
	const char *names[COUNT_OF(commands) + 1] = { 0 };
	const char *word = argc > 1 ? argv[1] : "";

	if (!strcmp(word, "--help") || !strcmp(word, "-h") ||
	    !strcmp(word, "help"))
		return help();
	if (!strcmp(word, "--version"))
		return version();
	if (!isalpha((unsigned char)word[0]))
		return show_main(argc, argv);

	for (size_t i = 0; i < COUNT_OF(commands); i++)
		names[i] = commands[i].name;
	return commands[flags_choose("command", word, names)].run(argc - 1,
								  argv + 1);
}
