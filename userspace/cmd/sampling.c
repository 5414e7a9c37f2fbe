// SPDX-License-Identifier: GPL-2.0-only
#include "cmd/sampling.h"

#include <errno.h>
#include <glob.h>
#include <string.h>

#include "model/gpu.h"

const char *const sampling_modes[] = {
	[GPU_SAMPLE_ALWAYS] = "always",
	[GPU_SAMPLE_BUSY] = "busy",
	NULL,
};

struct gpu_sampler *sampling_start(int mode, const struct input *input)
{
	struct gpu_sampler *sampler;

	if (mode == SAMPLING_OFF)
		return NULL;
	if (strcmp(input->backend->name, "module") != 0) {
		note("--gpu.sample does nothing here: only the loaded module counts the GPU");
		return NULL;
	}
	sampler = gpu_sampler_start(mode);
	if (!sampler)
		die("cannot start sampling the GPU: %s", strerror(errno));
	return sampler;
}

static bool has_kbase(void)
{
	glob_t nodes;
	bool found = !glob("/dev/mali[0-9]*", 0, NULL, &nodes);

	globfree(&nodes);
	return found;
}

void sampling_hint(const struct model *model)
{
	/* A stock kbase shows no GPU until the sampler feeds one. */
	bool unfed = !model->gpus.count && has_kbase();

	foreach(const struct gpu *, gpu, &model->gpus)
		unfed |= !gpu->via || strcmp(gpu->via, "kbase") != 0;
	if (unfed)
		note("GPU counters grow only while some process asks for dumps; --gpu.sample does that, but on panfrost it keeps the GPU awake (=busy: only while it works) and profilers out");
}
