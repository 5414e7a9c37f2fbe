/* SPDX-License-Identifier: GPL-2.0-only */
/* The values of --gpu.sample. */
#ifndef SOCSTAT_SAMPLER_MODE_H
#define SOCSTAT_SAMPLER_MODE_H

enum gpu_sample_mode {
	GPU_SAMPLE_ALWAYS,
	/* Let go of a panfrost GPU while it idles, so that it can suspend. */
	GPU_SAMPLE_BUSY,
};

#endif
