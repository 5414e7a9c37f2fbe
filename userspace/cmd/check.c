// SPDX-License-Identifier: GPL-2.0-only
/* socstat check: a gate for CI and the factory. */
#include <unistd.h>

#include "base/file.h"
#include "check/check.h"
#include "cmd/commands.h"
#include "cmd/window.h"

struct check {
	struct window window;
	struct words rule_files, baselines;
	const char *junit, *repeat;
	SET_OF(struct rule) rules;
	struct runs runs, baseline;
	struct judgements judgements;
};

static bool add_rule(struct check *check, const char *text, struct error *error)
{
	struct pool *pool = &check->judgements.pool;
	struct rule *rule = pool_take(pool, sizeof(*rule));

	set_append(pool, &check->rules, rule);
	if (!rule_parse(text, rule, pool, error))
		return false;
	return !rule->is_change || check->baselines.count ||
	       fail(error, "a rule about a change needs --baseline");
}

static void add_rules_from(struct check *check, const char *path)
{
	struct typed_file file = typed_open(path);
	struct error error;

	for (char *line; (line = typed_line(&file));) {
		line += strspn(line, " \t");
		/* A subject's name may have a # in it. */
		*strchrnul(*line == '#' ? line : line + strcspn(line, " \t"), '#') = '\0';
		if (*line && !add_rule(check, line, &error))
			typed_die(&file, EXIT_USAGE, "%s", error.text);
	}
	text_free(&file.text);
}

static void parse_flags(struct check *check, int argc, char **argv)
{
	const struct flag flags[] = {
		{ "rules", "FILE", "A rule on each line; # starts a comment. Repeatable.",
		  .words = &check->rule_files },
		{ "baseline", "FILE",
		  "A saved run, or a folder of them, for rules about a change. Repeatable.",
		  .words = &check->baselines },
		{ "repeat", "N", "Run COMMAND N times, and judge the means.",
		  .text = &check->repeat },
		{ "junit", "FILE", "Also write the results there, as JUnit XML.",
		  .text = &check->junit },
		SAMPLING_FLAG(&check->window.sampling),
		INPUT_FLAGS(&check->window.input),
		{ 0 },
	};
	const struct usage usage = {
		.synopsis = "check [OPTIONS] RULE... [-- COMMAND [ARGUMENT...]]",
		.summary =
			"Judge figures. A rule is SUBJECT FIGURE [change] OPERATOR VALUE, with a glob for\n"
			"the subject. The status is 1 if one fails or is known for less than 95% of the\n"
			"window, and 2 for a mistake.",
		.examples =
			"  socstat check 'cpufreq/* capped < 5%' 'thermal/* temperature < 85C' -- ./load\n"
			"  socstat check --baseline last --repeat 5 'cpufreq/* mean change > -3%' -- ./ui\n",
		.flags = flags,
		.most_operands = argc,
	};
	struct error error;
	int ours = 1;

	while (ours < argc && strcmp(argv[ours], "--") != 0)
		ours++;
	if (ours + 1 < argc)
		check->window.command = argv + ours + 1;
	for (int i = flags_parse(ours, argv, &usage); i < ours; i++)
		if (!add_rule(check, argv[i], &error))
			die_of_usage("in the rule '%.100s': %s", argv[i], error.text);
	for (size_t i = 0; i < check->rule_files.count; i++)
		add_rules_from(check, check->rule_files.items[i]);
	if (!check->rules.count)
		die_of_usage("check needs a rule, as in: socstat check 'cpufreq/* capped < 5%%'");
	if ((check->repeat || ours < argc) && !check->window.command)
		die_of_usage("give a command after --");
	output_check(check->junit);
}

/* "The last ten minutes" don't end early because the recorder did. */
static void end_age_at_present(struct input *input)
{
	struct error error;
	double seconds;

	if (input_is_recording(input) && input->since && !input->until &&
	    access(input->since, F_OK) &&
	    quantity_parse(input->since, UNIT_SECONDS, &seconds, &error))
		input->until = "0s";
}

/* The figures of a run that failed say nothing about the board. */
static void measure(struct check *check, size_t count)
{
	struct window *window = &check->window;
	struct error error;

	if (!window->command) {
		end_age_at_present(&window->input);
		run_files_read(&check->runs, window->input);
		return;
	}
	if (!window_repeat(window, count, &check->runs, &error))
		die("%s", error.text);
	if (window->status)
		fail(&error, "exited with status %d", window->status);
	else if (window->restart)
		fail(&error, "ran, but the board or its module restarted meanwhile");
	else if (!model_elapsed_ns(check->runs.models).value)
		fail(&error, "ran, but the totals stood still; is --source a saved snapshot?");
	else if (!window->sampled)
		fail(&error, "ran, but the GPU could not be sampled");
	else
		return;
	judgements_add(
		&check->judgements,
		(struct judgement){ "the command succeeds", *window->command, error.text, false });
}

int check_main(int argc, char **argv)
{
	static struct check check;
	struct text junit = { 0 };
	struct screen screen;
	size_t count;

	check.window.sampling = SAMPLING_OFF;
	parse_flags(&check, argc, argv);
	count = check.repeat ? flags_count("--repeat", check.repeat, RUNS_MAX) : 1;
	for (size_t i = 0; i < check.baselines.count; i++)
		run_files_read(&check.baseline,
			       (struct input){ .file = check.baselines.items[i],
					       .power_file = check.window.input.power_file });
	measure(&check, count);
	foreach(const struct rule *, rule, &check.rules)
		judge(&check.judgements, rule, &check.runs, &check.baseline);

	screen = screen_for(STDOUT_FILENO);
	judgement_list_write(&screen, &check.judgements);
	if (!check.junit || strcmp(check.junit, "-") != 0)
		print_text(&screen.text);
	if (check.junit) {
		judgement_list_write_junit(&junit, &check.judgements);
		output_text(check.junit, &junit);
	}
	text_free(&screen.text);
	runs_free(&check.runs);
	runs_free(&check.baseline);
	pool_free(&check.judgements.pool);
	return check.judgements.failures ? EXIT_FAILURE : EXIT_SUCCESS;
}
