// SPDX-License-Identifier: GPL-2.0-only
#include "subjects/gpu/gpu.h"

#include "metrics/metrics.h"
#include "socstat/mali_counters.h"

#define GPU_ROW(...) FIELD_ROW(struct gpu, __VA_ARGS__)
#define COUNTER_ROW(...) FIELD_ROW(struct gpu_counter, __VA_ARGS__)
#define RAW_ROW(...) FIELD_ROW(struct gpu_raw, __VA_ARGS__)
#define RATE_ROW(...) FIELD_ROW(struct gpu_rate, __VA_ARGS__)
#define CLIENT_ROW(...) FIELD_ROW(struct gpu_client, __VA_ARGS__)

static const struct field gpu_fields[] = { SOCSTAT_GPU_FIELDS(GPU_ROW) };
static const struct field counter_fields[] = { SOCSTAT_GPU_COUNTER_FIELDS(COUNTER_ROW) };
static const struct field raw_fields[] = { SOCSTAT_GPU_RAW_FIELDS(RAW_ROW) };
static const struct field rate_fields[] = { SOCSTAT_GPU_RATE_FIELDS(RATE_ROW) };
static const struct field client_fields[] = { SOCSTAT_GPU_CLIENT_FIELDS(CLIENT_ROW) };

static bool rates_selected(const struct selection *selection, const void *object)
{
	const struct gpu *gpu = object;

	return clock_filter_passes(&selection->rates, "devfreq",
				   gpu->device_name ? gpu->device_name : "", NULL);
}

static bool raw_selected(const struct selection *selection, const void *gpu)
{
	(void)gpu;
	return selection->gpu_raw;
}

/* A GPU with no dump has counted nothing, so its zeros become unknown. */
static void forget_unsampled(struct model *model)
{
	foreach(const struct gpu *, gpu, objects_of(gpu, model)) {
		if (!gpu->samples.known || gpu->samples.value)
			continue;
		foreach(struct gpu_counter *, counter, &gpu->counters)
			counter->count.known = counter->count.value;
		foreach(struct gpu_raw *, raw, &gpu->raw)
			raw->count.known = raw->count.value;
	}
}

const struct kind gpu_kind = {
	KIND_FIELDS(struct gpu, gpu_fields),
	.parent = &model_kind,
	KIND_CHILDREN(&gpu_counter_kind, &gpu_raw_kind, &gpu_rate_kind, &gpu_client_kind),
	.limit = MODEL_ITEMS_MAX,
	.collect = collect_kbase_busy_time,
	.settle = forget_unsampled,
};

const struct kind gpu_counter_kind = {
	KIND_FIELDS(struct gpu_counter, counter_fields),
	KIND_PARENT(&gpu_kind, struct gpu, counters),
	.limit = MODEL_ITEMS_MAX,
};

const struct kind gpu_raw_kind = {
	KIND_FIELDS(struct gpu_raw, raw_fields),
	KIND_PARENT(&gpu_kind, struct gpu, raw),
	.limit = MODEL_ITEMS_MAX,
	.selected = raw_selected,
};

const struct kind gpu_rate_kind = {
	KIND_FIELDS(struct gpu_rate, rate_fields),
	KIND_PARENT(&gpu_kind, struct gpu, rates),
	.limit = MODEL_ITEMS_MAX,
	.selected = rates_selected,
};

const struct kind gpu_client_kind = {
	KIND_FIELDS(struct gpu_client, client_fields),
	KIND_PARENT(&gpu_kind, struct gpu, clients),
	.limit = MODEL_ITEMS_MAX,
	.transient = true,
};

struct number gpu_count(const struct gpu *gpu, const char *counter)
{
	const struct gpu_counter *found = find_object(gpu_counter, gpu, .name = counter);

	return found ? found->count : (struct number){ 0 };
}

const struct clock *gpu_clock(const struct model *model, const struct gpu *gpu)
{
	const struct clock *found = NULL;

	if (gpu->device_name)
		return model_clock(model, "devfreq", gpu->device_name);

	/* With no device name, only one GPU and one such clock leave no doubt. */
	if (objects_of(gpu, model)->count != 1)
		return NULL;
	foreach(const struct clock *, clock, objects_of(clock, model)) {
		if (strcmp(clock->source, "devfreq") != 0 ||
		    !(strstr(clock->name, "gpu") || strstr(clock->name, "mali")))
			continue;
		if (found)
			return NULL;
		found = clock;
	}
	return found;
}

const struct gpu *clock_gpu(const struct model *model, const struct clock *clock)
{
	foreach(const struct gpu *, gpu, objects_of(gpu, model))
		if (gpu_clock(model, gpu) == clock)
			return gpu;
	return NULL;
}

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
