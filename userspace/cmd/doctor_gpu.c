// SPDX-License-Identifier: GPL-2.0-only
/* The doctor's check of each GPU's dumps: is the GPU idle, or is the sampler broken? */
#include <inttypes.h>

#include "base/file.h"
#include "cmd/doctor.h"
#include "subjects/gpu/gpu.h"

/* A sampler asks twice a second. */
#define RECENT_SECONDS 5

#define SAMPLE_FIX "to count its work, run: socstat serve --gpu.sample"
#define ERRORS_FIX \
	"see the sampler's messages, and its driver's line under Sources; after a GPU reset, restart the sampler"

/* Only the live system can tell. Empty if it doesn't. */
static const char *power_state(const struct gpu *gpu)
{
	struct text path = { 0 }, status = { 0 };
	const char *state = "";

	text_printf(&path, "sys/bus/platform/devices/%s/power/runtime_status",
		    gpu->device_name ? gpu->device_name : "-");
	file_read(text_string(&path), 64, &status);
	if (!strcmp(text_string(&status), "suspended\n"))
		state = "; the GPU is idle and powered down, so no work is being missed";
	else if (!strcmp(text_string(&status), "active\n"))
		state = "; the GPU is awake, and any work that it does is not counted";
	text_free(&status);
	text_free(&path);
	return state;
}

static void check_dumps(struct doctor *doctor, const struct model *window, const struct gpu *gpu,
			bool live)
{
	const uint64_t samples = gpu->samples.value, errors = gpu->errors.value;
	const double age = (as_double(window->monotonic_ns) - as_double(gpu->last_sample_ns)) / 1e9;
	const struct number cycles = gpu_count(gpu, "active_cycles");
	const char *power = live ? power_state(gpu) : "";

	if (errors > samples)
		doctor_say(doctor, VERDICT_FAIL, gpu->name, ERRORS_FIX,
			   "the sampler is broken: %" PRIu64 " dumps failed, and %" PRIu64
			   " arrived",
			   errors, samples);
	else if (samples && age < RECENT_SECONDS)
		doctor_say(doctor, VERDICT_OK, gpu->name, NULL, "dumps arrive%s",
			   cycles.known && !cycles.value ? ", and show that the GPU is idle" : "");
	else if (gpu->last_sample_ns.known)
		doctor_say(doctor, VERDICT_NONE, gpu->name, SAMPLE_FIX,
			   "nothing samples it now: its last dump was %s ago%s",
			   format_value(age, UNIT_SECONDS).text, power);
	else
		doctor_say(doctor, VERDICT_NONE, gpu->name, SAMPLE_FIX, "nothing has sampled it%s",
			   power);
}

void doctor_check_dumps(struct doctor *doctor, const struct model *window, bool live)
{
	foreach(const struct gpu *, gpu, objects_of(gpu, window))
		if (gpu->samples.known)
			check_dumps(doctor, window, gpu, live);
}
