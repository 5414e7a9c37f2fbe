// SPDX-License-Identifier: GPL-2.0-only
/* The root of the tree of kinds. A new kind at the top level is listed here. */
#include "model/cgroup.h"
#include "model/clock.h"
#include "model/cpu.h"
#include "model/gap.h"
#include "model/gpu.h"
#include "model/meter.h"
#include "model/thermal.h"
#include "model/wakeup.h"

#define MODEL_ROW(...) FIELD_ROW(struct model, __VA_ARGS__)

static const struct field model_fields[] = { MODEL_FIELDS(MODEL_ROW) };

/* A snapshot has the records of these kinds in this order. */
const struct kind model_kind = {
	KIND_FIELDS(struct model, model_fields),
	KIND_CHILDREN(&status_kind, &withheld_kind, &dropped_kind, &clock_kind, &gpu_kind,
		      &cpu_kind, &cgroup_kind, &zone_kind, &wakeup_kind, &suspends_kind,
		      &meter_kind, &gap_kind),
};
