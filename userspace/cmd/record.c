// SPDX-License-Identifier: GPL-2.0-only
/* socstat record: appends a sample to a recording at each interval. */
#include <signal.h>

#include "cmd/commands.h"
#include "cmd/common_flags.h"
#include "cmd/recording.h"
#include "cmd/sampling.h"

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
	recorder_close(recording.recorder);
	input_close(&input);
	return EXIT_SUCCESS;
}
