// SPDX-License-Identifier: GPL-2.0-only
#include "cmd/recording.h"

#include "backend/period.h"
#include "base/wall_clock.h"
#include "model/gpu.h"

void recording_start(struct recording *recording, const struct input *input)
{
	const uint64_t keep_bytes =
		flags_bytes("--keep", recording->keep ? recording->keep : "64M", RECORDER_KEEP_MIN);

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
		foreach(struct gpu *, gpu, &model.gpus)
			gpu->raw.count = 0;
	recorder_add(recording->recorder, &model);
	model_free(&model);
}
