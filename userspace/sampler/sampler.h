/* SPDX-License-Identifier: GPL-2.0-only */
/* Asks each Mali driver for dumps, so that the module has some to count. */
#ifndef SOCSTAT_SAMPLER_SAMPLER_H
#define SOCSTAT_SAMPLER_SAMPLER_H

#include <stdbool.h>

#include "sampler/driver.h"

struct gpu_sampler;

/*
 * Sample in a thread that takes no signals. It explains each problem once on
 * standard error and keeps trying, and it never keeps the module from
 * unloading. Returns once the first attempt to start counting is over, or
 * after a bounded wait; NULL, with errno, if there could be no thread.
 */
struct gpu_sampler *gpu_sampler_start(enum gpu_sample_mode mode);

/* Take a dump now, and wait a bounded time for it. NULL is allowed. */
void gpu_sampler_flush(struct gpu_sampler *sampler);

/*
 * Take a last dump, let go of the counters and free. Says whether it ran
 * without any problem. NULL is allowed, and gives false.
 */
bool gpu_sampler_stop(struct gpu_sampler *sampler);

#endif
