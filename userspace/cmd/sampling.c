// SPDX-License-Identifier: GPL-2.0-only
#include <errno.h>
#include <glob.h>

#include "cmd/commands.h"
#include "sampler/sampler.h"
#include "subjects/gpu/gpu.h"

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

static bool was_sampled(const struct gpu *gpu, int mode, bool untroubled,
			const struct model *interval)
{
	/* In busy mode, a GPU that stays idle gives no dump. */
	if (untroubled)
		return gpu->samples.value || (gpu->samples.known && mode == GPU_SAMPLE_BUSY);
	/* The problem may have been only that another program asks for the dumps. */
	return gpu->samples.value && !gpu->errors.value &&
	       gpu_dumps_cover_nearly_all(interval, gpu);
}

bool sampling_check(int mode, bool untroubled, const struct model *interval)
{
	bool sampled = true, any = untroubled;

	if (mode == SAMPLING_OFF)
		return true;
	foreach(const struct gpu *, gpu, objects_of(gpu, interval)) {
		/* It is listed only for its busy time. */
		if (!gpu->cores.known)
			continue;
		any = true;
		sampled &= was_sampled(gpu, mode, untroubled, interval);
	}
	sampled &= any;
	if (!sampled)
		note("--gpu.sample failed, so the GPU's counters miss some or all of the run; 'socstat doctor' says why");
	return sampled;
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
	bool unfed = !objects_of(gpu, model)->count && has_kbase();

	foreach(const struct gpu *, gpu, objects_of(gpu, model))
		unfed |= !gpu->via || strcmp(gpu->via, "kbase") != 0;
	if (unfed)
		note("GPU counters grow only while some process asks for dumps; --gpu.sample does that, but on panfrost it keeps the GPU awake (=busy: only while it works) and profilers out");
}
