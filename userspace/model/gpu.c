// SPDX-License-Identifier: GPL-2.0-only
#include "model/gpu.h"

#include "model/selection.h"

#define GPU_ROW(...) FIELD_ROW(struct gpu, __VA_ARGS__)
#define COUNTER_ROW(...) FIELD_ROW(struct gpu_counter, __VA_ARGS__)
#define RAW_ROW(...) FIELD_ROW(struct gpu_raw, __VA_ARGS__)
#define RATE_ROW(...) FIELD_ROW(struct gpu_rate, __VA_ARGS__)
#define CLIENT_ROW(...) FIELD_ROW(struct gpu_client, __VA_ARGS__)

/* clang-format off */
static const struct field gpu_fields[] = { SOCSTAT_GPU_FIELDS(GPU_ROW) };
static const struct field counter_fields[] = { SOCSTAT_GPU_COUNTER_FIELDS(COUNTER_ROW) };
static const struct field raw_fields[] = { SOCSTAT_GPU_RAW_FIELDS(RAW_ROW) };
static const struct field rate_fields[] = { SOCSTAT_GPU_RATE_FIELDS(RATE_ROW) };
static const struct field client_fields[] = { SOCSTAT_GPU_CLIENT_FIELDS(CLIENT_ROW) };
/* clang-format on */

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

const struct kind gpu_kind = {
	KIND_FIELDS(struct gpu, gpu_fields),
	KIND_PARENT(&model_kind, struct model, gpus),
	KIND_CHILDREN(&gpu_counter_kind, &gpu_raw_kind, &gpu_rate_kind, &gpu_client_kind),
	.limit = MODEL_ITEMS_MAX,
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
	const struct gpu_counter *found =
		object_find(&gpu_counter_kind, gpu, &(struct gpu_counter){ .name = counter });

	return found ? found->count : (struct number){ 0 };
}

const struct clock *gpu_clock(const struct model *model, const struct gpu *gpu)
{
	const struct clock *found = NULL;

	if (gpu->device_name)
		return model_clock(model, "devfreq", gpu->device_name);

	/* With no device name, only one GPU and one such clock leave no doubt. */
	if (model->gpus.count != 1)
		return NULL;
	foreach(const struct clock *, clock, &model->clocks) {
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
	foreach(const struct gpu *, gpu, &model->gpus)
		if (gpu_clock(model, gpu) == clock)
			return gpu;
	return NULL;
}

void gpus_forget_unsampled(struct model *model)
{
	foreach(const struct gpu *, gpu, &model->gpus) {
		if (!gpu->samples.known || gpu->samples.value)
			continue;
		foreach(struct gpu_counter *, counter, &gpu->counters)
			counter->count.known = counter->count.value;
		foreach(struct gpu_raw *, raw, &gpu->raw)
			raw->count.known = raw->count.value;
	}
}
