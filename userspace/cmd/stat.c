// SPDX-License-Identifier: GPL-2.0-only
/* socstat stat: what grew over one command's run. */
#include <errno.h>
#include <inttypes.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cmd/commands.h"
#include "cmd/common_flags.h"
#include "figures/figures.h"
#include "base/file.h"
#include "model/cpu.h"
#include "model/gpu.h"
#include "model/interval.h"
#include "socstat/cpu_events.h"
#include "output/report.h"
#include "cmd/sampling.h"
#include "model/snapshot.h"
#include "output/tables.h"

#define FORMAT_TABLE (REPORT_JSON + 1)
/* A tick more, in case the module measures it in ticks. */
#define REFRESH_NS ((SOCSTAT_PMU_REFRESH_MS + 10) * UINT64_C(1000000))
/* As a shell has them. */
#define EXIT_CANNOT_RUN 126
#define EXIT_NOT_FOUND 127
#define EXIT_SIGNAL 128

struct run {
	struct selection selection;
	struct input input;
	int sampling;
	int format;
	const char *output;
	const char *save;
	char **command;
	bool sampler_untroubled;
	sigset_t awaited, inherited;
};

/* Before any thread starts, so that only wait_for() sees these signals. */
static void hold_signals(struct run *run)
{
	static const int numbers[] = { SIGCHLD, SIGHUP, SIGINT, SIGQUIT,
				       SIGTERM };

	sigemptyset(&run->awaited);
	for (size_t i = 0; i < COUNT_OF(numbers); i++)
		sigaddset(&run->awaited, numbers[i]);
	signal(SIGCHLD, SIG_DFL);
	sigprocmask(SIG_BLOCK, &run->awaited, &run->inherited);
}

static pid_t spawn(const struct run *run)
{
	posix_spawnattr_t attributes;
	pid_t child;
	int cause;

	posix_spawnattr_init(&attributes);
	posix_spawnattr_setsigmask(&attributes, &run->inherited);
	posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
	cause = posix_spawnp(&child, run->command[0], NULL, &attributes,
			     run->command, environ);
	posix_spawnattr_destroy(&attributes);
	if (cause) {
		die_with(cause == ENOENT ? EXIT_NOT_FOUND : EXIT_CANNOT_RUN,
			 "cannot run %s: %s", run->command[0], strerror(cause));
	}
	return child;
}

/* A signal ends the command, and not us: a run cut short is still reported. */
static int wait_for(const struct run *run, pid_t child)
{
	siginfo_t info;
	int status = 0;

	while (!waitpid(child, &status, WNOHANG)) {
		int number = sigwaitinfo(&run->awaited, &info);

		/* A terminal's signals have reached the command already. */
		if (number > 0 && number != SIGCHLD &&
		    info.si_code != SI_KERNEL)
			kill(child, number);
	}
	return WIFSIGNALED(status) ? EXIT_SIGNAL + WTERMSIG(status) :
				     WEXITSTATUS(status);
}

/* Whether the CPU counters stop short of the end of @interval. */
static bool cpus_lag(const struct model *interval)
{
	const double window_ns = (double)cpu_window_ns(interval, NULL);
	bool counting = false;

	foreach(const struct cpu *, cpu, &interval->cpus)
		counting |= cpu->counters.count > 0;
	/* Perf's clock drifts from the others, and is read a moment apart. */
	return counting &&
	       (window_ns == 0 || window_ns * 1.001 + 1e6 < awake_ns(interval));
}

/*
 * After a short command, or just after a scrape, the module gives CPU counters
 * that it read earlier. Only they are read again, so that the rest stays exact.
 */
static void catch_up(struct run *run, const struct model *before,
		     struct model after, struct model *interval)
{
	struct model later = { 0 };
	struct error error;

	sleep_ns(REFRESH_NS);
	if (input_read(&run->input, &later, &error) &&
	    !strcmp(later.session, after.session)) {
		after.cpus = later.cpus;
		model_free(interval);
		interval_between(interval, before, &after);
	}
	model_free(&later);
}

/* Says whether there is a @report. The command's own fate is in @status. */
static bool measure(struct run *run, struct report *report, int *status,
		    struct error *error)
{
	struct model before = { 0 }, after = { 0 };
	struct gpu_sampler *sampler;
	bool done;

	input_open(&run->input, &before);
	sampler = sampling_start(run->sampling, &run->input);
	if (sampler) {
		/* Starting took time, which is not the command's. */
		sleep_ns(REFRESH_NS);
		gpu_sampler_flush(sampler);
		model_free(&before);
		if (!input_read(&run->input, &before, error))
			die("%s", error->text);
	}

	*status = wait_for(run, spawn(run));

	gpu_sampler_flush(sampler);
	done = input_read(&run->input, &after, error);
	if (done) {
		report->restart =
			interval_between(&report->interval, &before, &after);
		if (cpus_lag(&report->interval))
			catch_up(run, &before, after, &report->interval);
		gpus_forget_unsampled(&report->interval);
		selection_note_unused(&run->selection, &report->interval);
	}
	run->sampler_untroubled = gpu_sampler_stop(sampler);
	input_close(&run->input);
	model_free(&before);
	model_free(&after);
	return done;
}

static bool print_report(const struct run *run, const struct report *report,
			 struct error *error)
{
	int fd = run->output ? -1 : STDERR_FILENO;
	struct screen screen;
	bool done;

	if (run->output && !strcmp(run->output, "-"))
		fd = STDOUT_FILENO;
	screen = screen_for(fd);
	if (run->format == FORMAT_TABLE)
		tables_write(
			&screen, &report->interval, &run->selection,
			report->restart ?
				"since counting began again, during the run" :
				"while the command ran");
	else
		report_write(&screen.text, run->format, report,
			     &run->selection);

	if (fd < 0)
		done = file_replace(run->output, &screen.text, error);
	else
		done = file_write(fd, &screen.text) ||
		       fail(error, "cannot write the report: %s",
			    strerror(errno));
	text_free(&screen.text);
	return done;
}

/* Its totals don't compare with the module's, so it is a session of its own. */
static bool save_run(const char *path, struct model interval,
		     struct error *error)
{
	char session[DIGITS_SIZE];
	struct text text = { 0 };
	bool done;

	snprintf(session, sizeof(session), "%016" PRIx64,
		 (uint64_t)strtoull(interval.session, NULL, 16) ^
			 interval.boottime_ns.value);
	interval.session = session;
	snapshot_write(&text, &interval);
	done = file_replace(path, &text, error);
	text_free(&text);
	return done;
}

static void parse_flags(struct run *run, int argc, char **argv)
{
	static const char *const formats[] = { [REPORT_TSV] = "tsv",
					       [REPORT_JSON] = "json",
					       [FORMAT_TABLE] = "table",
					       NULL };
	const struct flag flags[] = {
		{ "format", NULL,
		  "The default is table; the others are delta's.",
		  .choice = &run->format, .choices = formats },
		{ "output", "FILE",
		  "Report there, and not on standard error; - is standard output.",
		  .text = &run->output },
		{ "save", "FILE",
		  "Save the run as a snapshot, for socstat diff.",
		  .text = &run->save },
		SAMPLING_FLAG(&run->sampling),
		SELECTION_FLAGS(&run->selection),
		COUNTING_FLAGS(&run->input.counting),
		INPUT_FLAGS(&run->input),
		{ 0 },
	};
	const struct usage usage = {
		.synopsis = "stat [OPTIONS] -- COMMAND [ARGUMENT...]",
		.summary =
			"Run COMMAND, report what the whole board did meanwhile, and exit as COMMAND did.",
		.examples =
			"  socstat stat -- sleep 10\n"
			"  socstat stat --gpu.sample --save new.snapshot -- glmark2-es2-drm\n",
		.flags = flags,
		.most_operands = -1,
	};

	run->command = argv + flags_parse(argc, argv, &usage);
	if (!run->command[0])
		die_of_usage(
			"stat needs a command, as in: socstat stat -- sleep 10");
	/* Now, and not after a run that may take hours. */
	if (run->save)
		file_check_replaceable(run->save);
	if (run->output && strcmp(run->output, "-") != 0)
		file_check_replaceable(run->output);
}

int stat_main(int argc, char **argv)
{
	struct run run = { .input.watching = true,
			   .input.runs_command = true,
			   .sampling = SAMPLING_OFF,
			   .format = FORMAT_TABLE };
	struct report report = { .sequence = 1 };
	struct error error;
	bool done, sampled;
	char *warnings;
	int status;

	parse_flags(&run, argc, argv);
	run.input.quiet = run.format != FORMAT_TABLE && !run.output;
	if (run.input.quiet)
		notes_hold();
	hold_signals(&run);
	done = measure(&run, &report, &status, &error);
	sampled = done && sampling_check(run.sampling, run.sampler_untroubled,
					 &report.interval);
	warnings = notes_release();
	report.warnings = warnings;
	if (done) {
		/* A run may be hard to repeat, so try both. */
		done = !run.save || save_run(run.save, report.interval, &error);
		done &= print_report(&run, &report, &error);
	}
	model_free(&report.interval);
	free(warnings);
	if (!done)
		note("%s", error.text);
	return status || (done && sampled) ? status : EXIT_FAILURE;
}
