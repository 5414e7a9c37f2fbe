/* SPDX-License-Identifier: GPL-2.0-only */
/* An engine: an NPU, or a GPU that is no Mali of ours. */
#ifndef SOCSTAT_SUBJECTS_ENGINE_H
#define SOCSTAT_SUBJECTS_ENGINE_H

#include "subjects/gpu/gpu.h"

/* clang-format off */
/* The reader adds these for an engine that it samples itself. */
#define ENGINE_FIELDS(X)						\
	SOCSTAT_ENGINE_FIELDS(X)					\
	X(since_ns, GAUGE, "engine_sampled", SOCSTAT_FIELD_SINCE, NULL, NULL) \
	X(sampled_ns, TOTAL, "engine_sampled", 0, "socstat_engine_sampled_seconds", \
	  "Time that samples of its load stand for, if the engine is sampled.")
/* clang-format on */

struct engine {
	ENGINE_FIELDS(FIELD_MEMBER)
	SET_OF(struct gpu_client) clients;
};

extern const struct kind engine_kind;

/* The figure "busy" of the engine that is the device @name. NAN if there is none. */
double engine_busy_share(const struct model *model, const char *name);

/* The collect method of engine_kind. Its totals start at the first call. */
void collect_rknpu(struct model *model, bool watching);

#endif
