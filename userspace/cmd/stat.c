// SPDX-License-Identifier: GPL-2.0-only
/* socstat stat: what grew over one command's run. */
#include <errno.h>
#include <unistd.h>

#include "base/file.h"
#include "cmd/commands.h"
#include "cmd/window.h"
#include "output/output.h"

#define FORMAT_TABLE (REPORT_JSON + 1)

struct run {
	struct selection selection;
	struct window window;
	int format;
	const char *output;
	const char *save;
	const char *repeat;
	size_t count;
};

static bool print_report(const struct run *run, const struct report *report, struct error *error)
{
	int fd = run->output ? -1 : STDERR_FILENO;
	struct screen screen;
	bool done;

	if (run->output && !strcmp(run->output, "-"))
		fd = STDOUT_FILENO;
	screen = screen_for(fd);
	if (run->format == FORMAT_TABLE)
		tables_write(&screen, &report->interval, &run->selection, run->window.span);
	else
		report_write(&screen.text, run->format, report, &run->selection);

	if (fd < 0)
		done = file_replace(run->output, &screen.text, model_readers(&report->interval),
				    error);
	else
		done = file_write(fd, &screen.text) ||
		       fail(error, "cannot write the report: %s", strerror(errno));
	text_free(&screen.text);
	return done;
}

/* The runs are a baseline for later ones, so a series that was cut short replaces none. */
static bool save_runs(const struct run *run, const struct runs *runs, struct error *error)
{
	if (!run->save)
		return true;
	if (!run->repeat)
		return run_file_save(runs->models, run->save, error);
	if (run->window.status || !run->window.sampled || run->window.restart)
		return fail(error, "a run failed or the board restarted, so none is saved in %s",
			    run->save);
	return run_files_save(runs, run->save, error);
}

static void parse_flags(struct run *run, int argc, char **argv)
{
	static const char *const formats[] = {
		[REPORT_TSV] = "tsv", [REPORT_JSON] = "json", [FORMAT_TABLE] = "table", NULL
	};
	const struct flag flags[] = {
		{ "format", NULL, "The default is table; the others are delta's.",
		  .choice = &run->format, .choices = formats },
		{ "output", "FILE",
		  "Report there, and not on standard error; - is standard output.",
		  .text = &run->output },
		{ "save", "FILE", "Save the run as a snapshot, for socstat diff.",
		  .text = &run->save },
		{ "repeat", "N",
		  "Run it N times, and report their sum. --save then takes a folder.",
		  .text = &run->repeat },
		SAMPLING_FLAG(&run->window.sampling),
		SELECTION_FLAGS(&run->selection),
		COUNTING_FLAGS(&run->window.input.counting),
		INPUT_FLAGS(&run->window.input),
		{ 0 },
	};
	const struct usage usage = {
		.synopsis = "stat [OPTIONS] -- COMMAND [ARGUMENT...]",
		.summary =
			"Run COMMAND, report what the whole board did meanwhile, and exit as COMMAND did.",
		.examples = "  socstat stat -- sleep 10\n"
			    "  socstat stat --gpu.sample --save new.snapshot -- glmark2-es2-drm\n",
		.flags = flags,
		.most_operands = -1,
	};

	run->window.command = argv + flags_parse(argc, argv, &usage);
	if (!run->window.command[0])
		die_of_usage("stat needs a command, as in: socstat stat -- sleep 10");
	/* Now, and not after a run that may take hours. */
	run->count = run->repeat ? flags_count("--repeat", run->repeat, RUNS_MAX) : 1;
	if (run->save && run->repeat)
		run_files_prepare(run->save);
	else if (run->save)
		file_check_replaceable(run->save);
	output_check(run->output);
}

int stat_main(int argc, char **argv)
{
	struct run run = { .window.sampling = SAMPLING_OFF, .format = FORMAT_TABLE };
	struct window *window = &run.window;
	static struct runs runs;
	struct error error;
	char *warnings;
	bool done;

	parse_flags(&run, argc, argv);
	window->input.quiet = run.format != FORMAT_TABLE && !run.output;
	if (window->input.quiet)
		notes_hold();
	done = window_repeat(window, run.count, &runs, &error);
	runs_sum(&runs, &window->model);
	if (done)
		selection_note_unused(&run.selection, &window->model);
	warnings = notes_release();
	if (done) {
		const struct report report = { .sequence = 1,
					       .restart = window->restart,
					       .interval = window->model,
					       .warnings = warnings };

		/* A run may be hard to repeat, so try both. */
		done = save_runs(&run, &runs, &error);
		done &= print_report(&run, &report, &error);
	}
	model_free(&window->model);
	runs_free(&runs);
	free(warnings);
	if (!done)
		note("%s", error.text);
	return window->status || (done && window->sampled) ? window->status : EXIT_FAILURE;
}
