// SPDX-License-Identifier: GPL-2.0-only
/* socstat residency: time and share for each rate, live or from a trace. */
#include <errno.h>
#include <inttypes.h>
#include <unistd.h>

#include "backend/trace/replay.h"
#include "base/file.h"
#include "cmd/commands.h"
#include "model/snapshot.h"

enum {
	AS_TABLE,
	AS_TSV,
	AS_PERFETTO,
	AS_SNAPSHOT
};

static void read_trace(const char *path, const struct input *input, struct model *model)
{
	struct error error;
	int fd;

	if (input->file || input->backend_name)
		die_of_usage("--trace takes the place of --source and --backend");
	fd = file_open(path);
	if (fd < 0)
		die("cannot read %s: %s", path, strerror(errno));
	if (!replay_trace(fd, file_title(path), &input->counting, model, &error))
		die("%s", error.text);
}

/* What the output can't show for itself. */
static void note_omissions(const struct model *model, const struct selection *selection, int format,
			   bool traced)
{
	size_t shown = 0, partial = 0;

	foreach(const struct dropped *, dropped, &model->dropped)
		if (dropped->events.value)
			note("%" PRIu64 " %s events were not counted; %s", dropped->events.value,
			     dropped->source,
			     traced ?
				     "raise --clock.max, or use --clock.exclude (names end at 79 bytes)" :
				     "socstat doctor says why");

	foreach(const struct clock *, clock, objects_of(clock, model)) {
		if (!clock_rates_selected(selection, clock))
			continue;
		shown++;
		partial += clock->other_ns.value || clock->unknown_ns.value;
		/* These formats have only rows that add up to the clock's time. */
		if (clock->offline_ns.value && (format == AS_TSV || format == AS_PERFETTO))
			note("%s/%s was offline for %.3f s of its time, which is counted at its last rate",
			     clock->source, clock->name, (double)clock->offline_ns.value / 1e9);
	}
	selection_note_unused(selection, model);
	if (!shown)
		note("no clock %s", objects_of(clock, model)->count || traced ?
					    "is left to show" :
					    "has been counted yet");
	if (partial && format == AS_PERFETTO)
		note("%zu of the clocks spent time at unknown or unlisted rates, so their percentages add up to less than 100",
		     partial);
}

int residency_main(int argc, char **argv)
{
	static const char *const formats[] = { [AS_TABLE] = "table",
					       [AS_TSV] = "tsv",
					       [AS_PERFETTO] = "perfetto",
					       [AS_SNAPSHOT] = "snapshot",
					       NULL };
	struct screen screen = screen_for(STDOUT_FILENO);
	struct input input = { 0 };
	struct selection shown = { 0 };
	const char *trace = NULL;
	int format = AS_TABLE;
	const struct flag flags[] = {
		{ "trace", "FILE", "Replay ftrace text; - is standard input.", .text = &trace },
		{ "format", NULL,
		  "perfetto is its android_dvfs metric, as JSON. The default is table.",
		  .choice = &format, .choices = formats },
		{ "residency.include", "GLOB",
		  "Show only clocks whose NAME or SOURCE/NAME matches. Repeatable.",
		  .words = &shown.rates.include },
		{ "residency.exclude", "GLOB", "Show no clock that matches. Repeatable.",
		  .words = &shown.rates.exclude },
		COUNTING_FLAGS(&input.counting),
		INPUT_FLAGS(&input),
		{ 0 },
	};
	const struct usage usage = {
		.synopsis = "residency [--trace FILE] [OPTIONS]",
		.summary = "Print each clock's time and share at each rate.",
		.examples = "  socstat residency --residency.include 'cpufreq/*'\n"
			    "  trace-cmd report | socstat residency --trace - --format perfetto\n",
		.flags = flags,
	};
	struct model model = { 0 };

	flags_parse(argc, argv, &usage);
	if (format == AS_SNAPSHOT && (shown.rates.include.count || shown.rates.exclude.count))
		die_of_usage(
			"a snapshot has every clock that was counted; for a trace, use --clock.include or --clock.exclude");
	if (trace) {
		read_trace(trace, &input, &model);
	} else {
		input_open(&input, &model);
		input_close(&input);
	}

	note_omissions(&model, &shown, format, trace);
	if (format == AS_TABLE)
		shares_write_table(&screen, &model, &shown);
	else if (format == AS_TSV)
		shares_write_tsv(&screen.text, &model, &shown);
	else if (format == AS_PERFETTO)
		shares_write_perfetto(&screen.text, &model, &shown);
	else
		snapshot_write(&screen.text, &model);
	print_text(&screen.text);
	model_free(&model);
	return EXIT_SUCCESS;
}
