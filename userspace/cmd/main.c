// SPDX-License-Identifier: GPL-2.0-only
#include <ctype.h>

#include "base/file.h"
#include "cmd/commands.h"
#include "socstat/version.h"

static const struct command {
	const char *name;
	command_main *run; /* NULL if it is not linked */
	const char *summary;
} commands[] = {
	{ "show", show_main, "Tables for a person; the default" },
	{ "top", top_main, "Load, rates, caps and heat on one screen, refreshed" },
	{ "why", why_main, "What held the board back, in sentences" },
	{ "clocks", clocks_main, "The tree of enabled clks, with their rates and users" },
	{ "serve", serve_main, "Serve the metrics, and a live page, over HTTP" },
	{ "metrics", metrics_main, "Print one scrape" },
	{ "snapshot", snapshot_main, "Save everything, for a bug report" },
	{ "record", record_main, "Keep a history of the totals on the board" },
	{ "episodes", episodes_main, "When each clock was capped, in a recording" },
	{ "report", report_main, "The page as one HTML file, to send to someone" },
	{ "export", export_main, "A recording for Prometheus, a spreadsheet or Perfetto" },
	{ "residency", residency_main, "Time and share for each rate, live or from a trace" },
	{ "delta", delta_main, "What grew since this consumer's last report" },
	{ "stat", stat_main, "What grew over one command's run" },
	{ "diff", diff_main, "Two snapshots side by side, biggest change first" },
	{ "check", check_main, "Judge figures against rules, for CI and the factory" },
	{ "calibrate", calibrate_main, "Fit a power model to measured runs" },
	{ "doctor", doctor_main, "What works on this board, what doesn't, and the fix" },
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
	if (show_main)
		text_add(
			&out,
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

static int run_command(int argc, char **argv)
{
	const char *names[COUNT_OF(commands) + 1] = { 0 };
	const struct command *command;

	for (size_t i = 0; i < COUNT_OF(commands); i++)
		names[i] = commands[i].name;
	command = &commands[flags_choose("command", argv[0], names)];
	if (!command->run)
		die_of_usage("%s" NOT_LINKED, command->name);
	return command->run(argc, argv);
}

static struct {
	int argc, at;
	char **argv;
} line;

static bool is_command(const char *word)
{
	for (size_t i = 0; i < COUNT_OF(commands); i++)
		if (!strcmp(word, commands[i].name))
			return true;
	return false;
}

/*
 * Options may come before the command's name. A word after an option may also be its value,
 * which only that command's flags can tell. If it is, the command comes back here.
 */
static _Noreturn void run_next_command(void)
{
	char **argv = line.argv;

	while (++line.at < line.argc && strcmp(argv[line.at], "--") != 0) {
		const char *before = argv[line.at - 1];
		const bool follows_option =
			line.at > 1 && before[0] == '-' && before[1] && !strchr(before, '=');
		char *rotated[line.argc];

		if (follows_option ? !is_command(argv[line.at]) : *argv[line.at] == '-')
			continue;
		if (!isalpha((unsigned char)*argv[line.at]))
			break;
		memcpy(rotated, argv, line.at * sizeof(*argv));
		memcpy(rotated + line.at, argv + line.at + 1,
		       (line.argc - line.at) * sizeof(*argv));
		rotated[0] = argv[line.at];
		flags_require_bare(follows_option ? before : NULL, run_next_command);
		exit(run_command(line.argc - 1, rotated));
	}
	if (line.argc == 2 && (!strcmp(argv[1], "--help") || !strcmp(argv[1], "-h")))
		exit(help());
	if (line.argc == 1 && !show_main)
		exit(help());
	flags_require_bare(NULL, NULL);
	argv[0] = "show";
	exit(run_command(line.argc, argv));
}

int main(int argc, char **argv)
{
	const char *word = argc > 1 ? argv[1] : "";

	if (!strcmp(word, "help"))
		return argc > 2 ? run_command(2, (char *[]){ argv[2], "--help", NULL }) : help();
	if (!strcmp(word, "--version"))
		return version();
	line.argc = argc;
	line.argv = argv;
	run_next_command();
}
