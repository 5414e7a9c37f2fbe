/* SPDX-License-Identifier: GPL-2.0-only */
/* The Mali accumulator, as those who read it see it. */
#ifndef SOCSTAT_MALI_GPU_H
#define SOCSTAT_MALI_GPU_H

#include <linux/spinlock.h>

#include "mali/dump.h"

#define SOCSTAT_MALI_MAX_GPUS 8

/* A feeder that has been silent for this long has gone. */
#define SOCSTAT_MALI_FEED_TIMEOUT_NS (5ULL * NSEC_PER_SEC)

/* Indices of a GPU's totals. */
enum socstat_mali_total {
	SOCSTAT_MALI_SAMPLES,
	SOCSTAT_MALI_SAMPLED_NS,
	SOCSTAT_MALI_LAST_SAMPLE_NS, /* 0 before the first */
	SOCSTAT_MALI_ERRORS,
	SOCSTAT_MALI_SATURATED,
	SOCSTAT_MALI_FIRST_PORTABLE,
	SOCSTAT_MALI_FIRST_RAW =
		SOCSTAT_MALI_FIRST_PORTABLE + SOCSTAT_MALI_PORTABLE_COUNT,
	SOCSTAT_MALI_TOTAL_COUNT = SOCSTAT_MALI_FIRST_RAW + SOCSTAT_MALI_MAX_RAW
};

struct socstat_mali_gpu {
	/* These never change. */
	unsigned int number;
	char name[8];
	char device[SOCSTAT_MALI_DEVICE_SIZE];
	struct socstat_mali_counter_map map;

	/* Guards the rest. A leaf, and raw because probes take it. */
	raw_spinlock_t lock;
	enum socstat_mali_via via;
	u64 attached_ns;
	struct socstat_mali_geometry geometry;
	u64 totals[SOCSTAT_MALI_TOTAL_COUNT];

	/* The last sample and the one before it, by turns. */
	u64 raw[2][SOCSTAT_MALI_MAX_RAW];
	unsigned int turn;
	u32 last_timestamp;

	/* Room to work in, which a probe's stack can't spare. */
	struct socstat_mali_blocks blocks;
	s64 sums[SOCSTAT_MALI_SUM_COUNT];
};

/* What can change of a GPU's description when its driver rebinds. */
struct socstat_mali_description {
	unsigned int cores;
	unsigned int l2_slices;
	unsigned int bus_bytes;
	const char *via;
};

/*
 * @publish is told of each new GPU, and again when its bus width becomes known.
 * Its error fails the attach.
 */
void socstat_mali_gpus_init(int (*publish)(struct socstat_mali_gpu *gpu));
void socstat_mali_gpus_exit(void);

/* NULL past the last. */
struct socstat_mali_gpu *socstat_mali_gpu_at(unsigned int number);

struct socstat_mali_description socstat_mali_describe(struct socstat_mali_gpu *gpu);

/* Copy @count totals, from index @first on, as they were at one moment. */
void socstat_mali_read(struct socstat_mali_gpu *gpu, unsigned int first,
		       unsigned int count, u64 *totals);

#endif
