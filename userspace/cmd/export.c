// SPDX-License-Identifier: GPL-2.0-only
/* socstat export: a recording for Prometheus, a spreadsheet or Perfetto. */
#include <ctype.h>

#include "cmd/commands.h"
#include "output/output.h"

static void check_labels(const struct words *labels)
{
	for (size_t i = 0; i < labels->count; i++) {
		const char *label = labels->items[i];
		size_t length = 0;

		while (isalnum((unsigned char)label[length]) || label[length] == '_')
			length++;
		if (!isalpha((unsigned char)*label) || label[length] != '=')
			die_of_usage("--label takes NAME=VALUE, as in job=socstat, not '%s'",
				     label);
		for (size_t j = 0; j < i; j++)
			if (!strncmp(labels->items[j], label, length + 1))
				die_of_usage("--label %.*s is given twice", (int)length, label);
	}
}

int export_main(int argc, char **argv)
{
	static const char *const formats[] = { "openmetrics", "csv", "perfetto", NULL };
	static void (*const printers[])(const struct export *export) = { export_print_openmetrics,
									 export_print_csv,
									 export_print_perfetto };
	struct export export = { 0 };
	int format = 0;
	struct input input = { 0 };
	const char *step = NULL;
	const struct flag flags[] = {
		{ "format", NULL, "The default is openmetrics.", .choice = &format,
		  .choices = formats },
		{ "label", "NAME=VALUE",
		  "Add a label to every series, such as job or instance. Repeatable.",
		  .words = &export.labels },
		{ "step", "TIME",
		  "Leave at least this long between points. The default is every sample.",
		  .text = &step },
		SELECTION_FLAGS(&export.selection),
		RECORDING_SOURCE_FLAGS(&input),
		{ 0 },
	};
	const struct usage usage = {
		.synopsis = "export --source FOLDER [OPTIONS]",
		.summary =
			"Print a recording: as OpenMetrics with timestamps, for promtool to import; as\n"
			"CSV, with each figure of each step; or as a timeline that Perfetto opens.",
		.examples =
			"  socstat export --source /var/lib/socstat --since 2d --step 1m \\\n"
			"      --label job=socstat --label instance=board7:9998 > board7.om\n"
			"  promtool tsdb create-blocks-from openmetrics board7.om data/\n"
			"  socstat export --source /var/lib/socstat --since 1h --format csv > hour.csv\n",
		.flags = flags,
	};

	flags_parse(argc, argv, &usage);
	if (format && export.labels.count)
		die_of_usage("--label is only for --format openmetrics");
	check_labels(&export.labels);
	export.step_ns = step ? flags_duration_ns("--step", step) : 0;
	export.folder = input.file;
	export.period = period_of_recording(input.file, input.since, input.until);
	printers[format](&export);
	return EXIT_SUCCESS;
}
