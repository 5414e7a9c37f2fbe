/* SPDX-License-Identifier: GPL-2.0-only */
/* The formulas for a GPU that other code builds on. */
#ifndef SOCSTAT_FIGURES_GPU_H
#define SOCSTAT_FIGURES_GPU_H

#include "model/gpu.h"

/* Whether little of the time awake was left unsampled. */
bool gpu_dumps_cover_nearly_all(const struct model *model,
				const struct gpu *gpu);

#endif
