/* SPDX-License-Identifier: GPL-2.0-only */
/* The --gpu.sample flag. */
#ifndef SOCSTAT_SAMPLING_H
#define SOCSTAT_SAMPLING_H

#include "sampler/sampler.h"
#include "backend/input.h"

#define SAMPLING_OFF (-1)

extern const char *const sampling_modes[];

/* clang-format off */
#define SAMPLING_FLAG(mode)						\
	{ "gpu.sample", NULL,						\
	  "Ask the GPU's driver for counter dumps. That keeps the GPU awake and\n" \
	  "      profilers out; =busy lets go while it idles.",		\
	  .choice = (mode), .choices = sampling_modes, .optional = true }
/* clang-format on */

/* Takes the flag's value and an open @input. NULL if sampling is off. */
struct gpu_sampler *sampling_start(int mode, const struct input *input);

/*
 * Whether @interval has the dumps that @mode asked for. @untroubled is the result
 * of gpu_sampler_stop(). If it lacks them, this says so.
 */
bool sampling_check(int mode, bool untroubled, const struct model *interval);

/* Says how to turn it on, if a GPU in @model has nothing to feed it. */
void sampling_hint(const struct model *model);

#endif
