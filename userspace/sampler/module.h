/* SPDX-License-Identifier: GPL-2.0-only */
/* What the sampler asks of the module, and hands to it. Nothing stays open. */
#ifndef SOCSTAT_GPU_MODULE_H
#define SOCSTAT_GPU_MODULE_H

#include "sampler/driver.h"

/* How the module sees one GPU. A total that can't be read is 0. */
struct gpu_view {
	bool in_kernel; /* the hook or the bridge counts it, and not the feed */
	uint64_t errors;
	uint64_t queue_cycles;
};

/* Reads a one-line file, less its newline; "" if that fails. */
char *gpu_read_line(const char *folder, const char *file, char *line, size_t size);

/* 0 while the module is not loaded. */
uint64_t gpu_module_session(void);

struct gpu_view gpu_module_view(const struct gpu_device *device);

/*
 * Send a message of the dump's kind. Returns 0, also if its time was already
 * counted; -EBUSY if the kernel counts this GPU itself; or gpu_problem().
 */
int gpu_module_feed(struct gpu_device *device, struct gpu_dump *dump, uint64_t start_ns,
		    uint64_t end_ns);

#endif
