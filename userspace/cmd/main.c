// SPDX-License-Identifier: GPL-2.0-only
#include <ctype.h>
#include <stdlib.h>

#include "cmd/commands.h"
#include "base/file.h"
#include "base/flags.h"
#include "base/tiny.h"
#include "socstat/version.h"

static const struct command {
	const char *name;
	int (*run)(int argc, char **argv);
	const char *summary;
} commands[] = {
	{ "show", UNLESS_TINY(show_main), "Tables for a person; the default" },
	{ "top", UNLESS_TINY(top_main), "Load, rates, caps and heat on one screen, refreshed" },
	{ "why", UNLESS_TINY(why_main), "What held the board back, in sentences" },
	{ "serve", serve_main, "Serve the metrics, and a live page, over HTTP" },
	{ "metrics", metrics_main, "Print one scrape" },
	{ "snapshot", snapshot_main, "Save everything, for a bug report" },
	{ "record", UNLESS_TINY(record_main), "Keep a history of the totals on the board" },
	{ "episodes", UNLESS_TINY(episodes_main), "When each clock was capped, in a recording" },
	{ "export", UNLESS_TINY(export_main),
	  "A recording as OpenMetrics, to backfill Prometheus" },
	{ "residency", UNLESS_TINY(residency_main),
	  "Time and share for each rate, live or from a trace" },
	{ "delta", UNLESS_TINY(delta_main), "What grew since this consumer's last report" },
	{ "stat", UNLESS_TINY(stat_main), "What grew over one command's run" },
	{ "diff", UNLESS_TINY(diff_main), "Two snapshots side by side, biggest change first" },
	{ "check", UNLESS_TINY(check_main), "Judge figures against rules, for CI and the factory" },
	{ "calibrate", UNLESS_TINY(calibrate_main), "Fit a power model to measured runs" },
	{ "doctor", UNLESS_TINY(doctor_main),
	  "What works on this board, what doesn't, and the fix" },
};

static int help(void)
{
	struct text out = { 0 };

	text_add(&out, "Usage: socstat [COMMAND] [OPTIONS]\n\n"
		       "Time at each clock rate, and Mali GPU and CPU counters, as the kernel\n"
		       "totals them.\n\nCommands:\n");
	for (size_t i = 0; i < COUNT_OF(commands); i++)
		if (commands[i].run)
			text_printf(&out, "  %-11s%s\n", commands[i].name, commands[i].summary);
	text_add(
		&out,
		IS_TINY ?
			"" :
			"\nExamples:\n"
			"  socstat 2                        tables, every two seconds\n"
			"  socstat why                      who capped a clock, and what else cost speed\n"
			"  socstat serve --gpu.sample       for Prometheus and a browser, on port 9998\n"
			"  socstat stat -- ./benchmark      what the board did during one run\n");
	text_add(&out,
		 "\n'socstat help COMMAND' lists a command's options, and 'socstat --version'\n"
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

/* These options take no value from the next word. Every other one does. */
static bool takes_next_word(const char *option)
{
	static const char *const bare[] = { "-h",	 "--help",	 "--cgroup.rates",
					    "--gpu.raw", "--gpu.sample", "--web.systemd-socket" };

	for (size_t i = 0; i < COUNT_OF(bare); i++)
		if (!strcmp(option, bare[i]))
			return false;
	return !strchr(option, '=');
}

/* The index of the command's name, which options may come before; or 0. */
static int find_command(int argc, char **argv)
{
	int at = 1;

	while (at < argc && argv[at][0] == '-' && strcmp(argv[at], "--") != 0)
		at += takes_next_word(argv[at]) ? 2 : 1;
	return at < argc && isalpha((unsigned char)argv[at][0]) ? at : 0;
}

static int run_command(int argc, char **argv)
{
	const char *names[COUNT_OF(commands) + 1] = { 0 };
	const struct command *command;

	for (size_t i = 0; i < COUNT_OF(commands); i++)
		names[i] = commands[i].name;
	command = &commands[flags_choose("command", argv[0], names)];
	if (!command->run)
		die_of_usage("%s" NOT_IN_TINY, command->name);
	return command->run(argc, argv);
}

int main(int argc, char **argv)
{
	const char *word = argc > 1 ? argv[1] : "";
	const int at = find_command(argc, argv);
	char *name = argv[at];

	if (!strcmp(word, "help") && argc > 2)
		return run_command(2, (char *[]){ argv[2], "--help", NULL });
	if (!strcmp(word, "help") || (!at && (!strcmp(word, "--help") || !strcmp(word, "-h"))))
		return help();
	if (!strcmp(word, "--version"))
		return version();
	if (IS_TINY && !at && argc > 1)
		die_of_usage("show" NOT_IN_TINY);
	if (!at)
		return IS_TINY ? help() : show_main(argc, argv);

	memmove(argv + 2, argv + 1, (at - 1) * sizeof(*argv));
	argv[1] = name;
	return run_command(argc - 1, argv + 1);
}
