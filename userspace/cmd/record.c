// SPDX-License-Identifier: GPL-2.0-only
/* socstat record: appends a sample to a recording at each interval. */
#include <signal.h>

#include "cmd/commands.h"
#include "sampler/sampler.h"
#include "subjects/gpu/gpu.h"

void recording_start(struct recording *recording, const struct input *input)
{
	const uint64_t keep_bytes =
		recording->keep ? flags_bytes("--keep", recording->keep, RECORDER_KEEP_MIN) : 0;

	recording->interval_ns =
		flags_duration_ns("--interval", recording->interval ? recording->interval : "10s");
	if (is_recording(input->file) || input->since || input->until)
		die_of_usage(
			"a recording is made from the totals as they are now, and not from another recording or with --since");
	recording->recorder = recorder_open(recording->folder, recording->interval_ns, keep_bytes);
}

void recording_sample(struct recording *recording, struct input *input, bool gpu_raw)
{
	struct model model = { 0 };
	struct error error;

	if (!input_read_or_note(input, &model, &error))
		return;
	if (!model.wall_clock_ns.known)
		model.wall_clock_ns = known(wall_clock_ns());
	/* They would be most of a sample, and no figure needs them. */
	if (!gpu_raw)
		foreach(struct gpu *, gpu, objects_of(gpu, &model))
			gpu->raw.count = 0;
	recorder_add(recording->recorder, &model);
	model_free(&model);
}

bool recording_stop(struct recording *recording)
{
	const bool has_written = recorder_close(recording->recorder);

	if (!has_written)
		note("no sample was recorded in %s", recording->folder);
	return has_written;
}

/* False if one of @signals came first. */
static bool wait_until(uint64_t due_ns, const sigset_t *signals)
{
	uint64_t now;

	do {
		const uint64_t left = (now = monotonic_ns()) < due_ns ? due_ns - now : 0;
		const struct timespec timeout = { (time_t)(left / BILLION),
						  (long)(left % BILLION) };

		if (sigtimedwait(signals, NULL, &timeout) > 0)
			return false;
	} while (now < due_ns);
	return true;
}

int record_main(int argc, char **argv)
{
	struct input input = { .watching = true, .waits_for_module = true };
	struct recording recording = { 0 };
	int sampling = SAMPLING_OFF;
	bool gpu_raw = false;
	const struct flag flags[] = {
		{ "output", "FOLDER", "Record there. An earlier recording is continued.",
		  .text = &recording.folder },
		RECORDING_FLAGS(&recording),
		SAMPLING_FLAG(&sampling),
		{ "gpu.raw", NULL, "Record every GPU counter under Arm's name too.",
		  .given = &gpu_raw },
		COUNTING_FLAGS(&input.counting),
		INPUT_FLAGS(&input),
		{ 0 },
	};
	const struct usage usage = {
		.synopsis = "record --output FOLDER [OPTIONS] [COUNT]",
		.summary =
			"Record the totals until stopped, or COUNT times. Every command reads the folder\n"
			"with --source, and takes a window of it with --since and --until.",
		.examples = "  socstat record --output /var/lib/socstat\n"
			    "  socstat record --output /data/socstat --interval 1s --keep 8M\n",
		.flags = flags,
		.most_operands = 1,
	};
	const char *operand = argv[flags_parse(argc, argv, &usage)];
	uint64_t count = operand ? flags_count("COUNT", operand, UINT32_MAX) : UINT64_MAX;
	struct gpu_sampler *sampler;
	struct model model = { 0 };
	sigset_t signals;
	uint64_t due_ns;

	if (!recording.folder)
		die_of_usage(
			"record needs a folder, as in: socstat record --output /var/lib/socstat");
	/* Before any thread starts, so that none of them takes the signals. */
	sigemptyset(&signals);
	sigaddset(&signals, SIGINT);
	sigaddset(&signals, SIGTERM);
	sigprocmask(SIG_BLOCK, &signals, NULL);

	recording_start(&recording, &input);
	input_open(&input, &model);
	model_free(&model);
	sampler = sampling_start(sampling, &input);
	for (due_ns = monotonic_ns(); count; count--) {
		/* A last sample, so that a shutdown loses no time. */
		if (!wait_until(due_ns, &signals))
			count = 1;
		gpu_sampler_flush(sampler);
		recording_sample(&recording, &input, gpu_raw);
		due_ns += ((monotonic_ns() - due_ns) / recording.interval_ns + 1) *
			  recording.interval_ns;
	}
	gpu_sampler_stop(sampler);
	input_close(&input);
	return recording_stop(&recording) ? EXIT_SUCCESS : EXIT_FAILURE;
}
