/* SPDX-License-Identifier: GPL-2.0-only */
/* The formulas for a GPU that other code builds on. */
#ifndef SOCSTAT_FIGURES_GPU_H
#define SOCSTAT_FIGURES_GPU_H

#include "figures/figures.h"
#include "model/gpu.h"

/* Whether little of the time awake was left unsampled. */
bool gpu_dumps_cover_nearly_all(const struct model *model, const struct gpu *gpu);

/* @ns as a share of the time for which it is known whether @gpu was busy. */
double gpu_busy_share(const struct gpu *gpu, struct number ns);

/* The load of the subject @gpu; or where its counters give none, its busy share. */
double gpu_work(const struct subject *gpu);

/* The object of a subject of program_subjects. */
struct program {
	const struct gpu *gpu;
	const struct gpu_client *client;
};

/* clang-format off */
/* gpu_busy_share() in PromQL, for a total whose series have @labels besides the GPU's. */
#define BUSY_SHARE(name, labels)					\
	"clamp_max(" RATE(name) " / ignoring (" labels ") group_left ()\n" \
	"  (" RATE("gpu_busy_observed_seconds") " > 0), 1)"
/* clang-format on */

#endif
