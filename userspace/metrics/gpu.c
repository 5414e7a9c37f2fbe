// SPDX-License-Identifier: GPL-2.0-only
/* The families about GPUs. */
#include "model/gpu.h"

#include "metrics/named.h"
#include "socstat/mali_counters.h"

static void collect_info(struct walk *walk, const void *object)
{
	const struct gpu *gpu = object;
	const struct clock *clock = gpu_clock(walk->model, gpu);

	walk_label(walk, "model", gpu->model);
	walk_label(walk, "via", gpu->via);
	walk_label(walk, "clock", clock ? clock->name : NULL);
	walk_emit(walk, known(1));
}

static void collect_definition(struct walk *walk, const void *object)
{
	const struct gpu *gpu = object;

	walk_label(walk, "definition", gpu->busy_definition);
	if (gpu->busy_definition)
		walk_emit(walk, known(1));
}

static void collect_sample_age(struct walk *walk, const void *object)
{
	const struct gpu *gpu = object;
	const struct number now = walk->model->monotonic_ns;
	const struct number last = gpu->last_sample_ns;

	/* A dump can arrive while the snapshot is being written. */
	if (now.known && last.known)
		walk_emit(walk, known(now.value > last.value ? now.value - last.value : 0));
}

static struct number read_counter(const void *gpu, const char *name)
{
	return gpu_count(gpu, name);
}

/* clang-format off */
#define PORTABLE_COUNTER(id, name, ...) { name, "socstat_gpu_" name, __VA_ARGS__ },

static const struct named_counters portable_counters = {
	.list = (const struct named_counter[]){ SOCSTAT_MALI_PORTABLE(PORTABLE_COUNTER) { 0 } },
	.read = read_counter,
};

const struct family gpu_families[] = {
	INFO(gpu, "socstat_gpu",
	     "A GPU's model, the way that its dumps arrive, and its devfreq clock.",
	     collect_info),
	FIELD(gpu, cores),
	FIELD(gpu, l2_slices),
	FIELD(gpu, bus_bytes),
	FIELD(gpu, samples),
	FIELD(gpu, sampled_ns),
	FIELD(gpu, errors),
	FIELD(gpu, saturated),
	GAUGE(gpu, "socstat_gpu_last_sample_age_seconds",
	      "Time since the last dump.",
	      collect_sample_age),
	NAMED_COUNTERS(gpu, &portable_counters),
	FIELD(gpu_raw, count),
	INFO(gpu, "socstat_gpu_busy",
	     "What counts as busy: jobs, queued or kbase.",
	     collect_definition),
	{ 0 },
};
/* clang-format on */
