// SPDX-License-Identifier: GPL-2.0-only
/* socstat report: the page as one file, for someone who has no socstat. */
#include "base/file.h"
#include "cmd/commands.h"
#include "cmd/window.h"
#include "page/document.h"
#include "subjects/energy/energy.h"

/* An end that was asked for shows any gap up to it. */
static struct number end_of(struct number asked, struct number found)
{
	return asked.known && is_dated(asked.value) == is_dated(found.value) ? asked : found;
}

static void write_recording(struct text *out, const struct window *window,
			    const struct selection *selection)
{
	const struct model *sum = &window->model;
	struct model power_tables = { 0 };
	struct history_source source = { .folder = window->input.file,
					 .selection = selection,
					 .power_tables = &power_tables };
	const struct period asked = window->input.period;
	const struct period period = { end_of(asked.since, sum->window_start_ns),
				       end_of(asked.until, sum->wall_clock_ns) };
	struct error error;

	if (window->input.power_file)
		power_file_read(window->input.power_file, &power_tables);
	/* The sum has told of any damage already. */
	notes_mute(true);
	if (!document_write_recording(out, sum, &source, period, &error))
		die("%s", error.text);
	notes_mute(false);
	history_source_forget(&source);
	model_free(&power_tables);
}

/* A board that restarts without the date goes through the same times again. */
static bool fits_one_axis(const struct model *sum)
{
	if (sum->window_start_ns.value >= sum->wall_clock_ns.value ||
	    is_dated(sum->window_start_ns.value) != is_dated(sum->wall_clock_ns.value))
		return false;
	foreach(const struct gap *, gap, &sum->gaps)
		if (gap->resumed_ns.known)
			return false;
	return true;
}

int report_main(int argc, char **argv)
{
	const struct selection selection = { .skips_steady = true };
	struct window window = { .sampling = SAMPLING_OFF };
	const char *output = NULL;
	const struct flag flags[] = {
		{ "output", "FILE", "Write the report there; - is standard output.",
		  .text = &output },
		SAMPLING_FLAG(&window.sampling),
		INPUT_FLAGS(&window.input),
		{ 0 },
	};
	const struct usage usage = {
		.synopsis = "report --output FILE [OPTIONS] [INTERVAL | -- COMMAND...]",
		.summary =
			"Write the page as one HTML file, which opens with no server and no network: for\n"
			"a window of a recording, a snapshot, the next INTERVAL seconds, or a COMMAND.",
		.examples =
			"  socstat report --output night.html --source /var/lib/socstat --since 12h\n"
			"  socstat report --output run.html -- ./benchmark\n",
		.flags = flags,
		.most_operands = -1,
	};
	struct text out = { 0 };
	struct error error;
	bool is_recorded;

	window_parse(&window, argc, argv, flags_parse(argc, argv, &usage));
	if (!output)
		die_of_usage("give --output the file to write, such as report.html");
	output_check(output);
	is_recorded = !window.command && !window.interval_ns && input_is_recording(&window.input);
	if (!window_measure(&window, &error))
		die("%s", error.text);
	if (is_recorded && fits_one_axis(&window.model)) {
		write_recording(&out, &window, &selection);
	} else {
		if (is_recorded)
			note("the wall clock jumped in that window, so the report has only its totals; choose one boot with --since and --until");
		document_write_totals(&out, &window.model, &selection,
				      is_recorded ? "in the recording" : window.span);
	}
	output_text_for(model_readers(&window.model), output, &out);
	model_free(&window.model);
	return window.status ? window.status : !window.sampled;
}
