/* SPDX-License-Identifier: GPL-2.0-only */
/* A GPU and its counters. */
#ifndef SOCSTAT_MODEL_GPU_H
#define SOCSTAT_MODEL_GPU_H

#include "model/clock.h"
#include "socstat/gpu_fields.h"

struct gpu {
	SOCSTAT_GPU_FIELDS(FIELD_MEMBER)
	struct set counters; /* struct gpu_counter */
	struct set raw; /* struct gpu_raw */
	struct set rates; /* struct gpu_rate */
	struct set clients; /* struct gpu_client */
};

struct gpu_counter {
	SOCSTAT_GPU_COUNTER_FIELDS(FIELD_MEMBER)
};

struct gpu_raw {
	SOCSTAT_GPU_RAW_FIELDS(FIELD_MEMBER)
};

struct gpu_rate {
	SOCSTAT_GPU_RATE_FIELDS(FIELD_MEMBER)
};

struct gpu_client {
	SOCSTAT_GPU_CLIENT_FIELDS(FIELD_MEMBER)
};

extern const struct kind gpu_kind, gpu_counter_kind, gpu_raw_kind, gpu_rate_kind, gpu_client_kind;

/* The total of a portable counter, which is not known if @gpu lacks it. */
struct number gpu_count(const struct gpu *gpu, const char *counter);

/* As under panthor, which has no counters, and whose busy time is an upper bound. */
static inline bool gpu_is_queued(const struct gpu *gpu)
{
	return gpu->busy_definition && !strcmp(gpu->busy_definition, "queued");
}

/* The devfreq clock that drives @gpu, or NULL. */
const struct clock *gpu_clock(const struct model *model, const struct gpu *gpu);

/* The GPU that @clock drives, or NULL. */
const struct gpu *clock_gpu(const struct model *model, const struct clock *clock);

/* A GPU with no dump has counted nothing, so its zeros become unknown. */
void gpus_forget_unsampled(struct model *model);

#endif
