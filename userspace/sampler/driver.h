/* SPDX-License-Identifier: GPL-2.0-only */
/* What the sampler needs of each Mali driver, and what it offers them. */
#ifndef SOCSTAT_GPU_DRIVER_H
#define SOCSTAT_GPU_DRIVER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "socstat/feed_uapi.h"

#define GPU_DUMP_MAX_BYTES (SOCSTAT_FEED_MAX_BYTES - sizeof(struct socstat_feed_header))

/* The values of --gpu.sample. */

enum gpu_sample_mode {
	GPU_SAMPLE_ALWAYS,
	/* Let go of a panfrost GPU while it idles, so that it can suspend. */
	GPU_SAMPLE_BUSY,
};

/* One GPU. The sampler fills in all but the last three, and owns the fd. */
struct gpu_device {
	char node[64]; /* as in /dev/mali0 */
	char name[SOCSTAT_MALI_DEVICE_SIZE]; /* as in fb000000.gpu */
	int fd;
	char problem[256]; /* set by gpu_problem() */
	struct socstat_mali_identity identity;
	/* The GPU can't suspend while it is counted. Outlives the fd. */
	bool keeps_awake;
	void *state; /* the driver's own */
};

/* The payload of a feed message. It is empty when a driver is handed it. */
struct gpu_dump {
	enum socstat_feed_kind kind;
	size_t bytes;
	/* The sampler's own. It is here so that one write() sends both. */
	struct socstat_feed_header header;
	uint64_t payload[GPU_DUMP_MAX_BYTES / sizeof(uint64_t)];
};

/*
 * Each method that can fail returns 0, or gpu_problem(). The sampler then
 * undoes the steps that had succeeded, closes the node, and later starts over.
 * All are called from one thread, and none may wait without a bound.
 */
struct gpu_driver {
	/* A glob for its device nodes. */
	const char *nodes;
	/* If set, only nodes whose device is bound to this driver. */
	const char *bound_to;
	/*
	 * The counters have one owner at a time, and a GPU reset turns them off.
	 * Counting through such a driver always keeps the GPU awake.
	 */
	bool exclusive;

	/* Fill in the identity and keeps_awake, from a freshly opened fd. */
	int (*probe)(struct gpu_device *device);
	/* Count from zero. After -EBUSY it is tried again on the same fd. */
	int (*start)(struct gpu_device *device);
	/*
	 * What was counted since the start or the last dump. Setting the kind
	 * to SOCSTAT_FEED_DUMP_FAILED or _OTHER_SET reports a dump that is of
	 * no use, and goes on counting.
	 */
	int (*dump)(struct gpu_device *device, struct gpu_dump *dump);
	/* Undo start. */
	void (*stop)(struct gpu_device *device);
	/* Undo probe; optional. */
	void (*remove)(struct gpu_device *device);
};

extern const struct gpu_driver gpu_panfrost_driver;
extern const struct gpu_driver gpu_kbase_driver;

/* Note the cause and its fix, for the sampler to show once. Returns -error. */
int gpu_problem(struct gpu_device *device, int error, const char *format, ...)
	__attribute__((format(printf, 3, 4)));

/*
 * Append a block, its header included, and make the dump SOCSTAT_FEED_BLOCKS.
 * The values may be unaligned; value_bytes is 4 or 8. Append exactly the blocks
 * that the GPU has. Returns false if there is no room.
 */
bool gpu_dump_add_block(struct gpu_dump *dump, enum socstat_mali_block_type type,
			const void *values, size_t count, size_t value_bytes);

#endif
