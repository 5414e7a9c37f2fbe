/* SPDX-License-Identifier: GPL-2.0-only */
/* The table of GPUs and their totals. source.h has the functions that add to them. */
#ifndef SOCSTAT_MALI_GPU_H
#define SOCSTAT_MALI_GPU_H

#include <linux/spinlock.h>

#include "engine/busy.h"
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
	const char *model; /* NULL if it is not known */
	struct socstat_mali_counter_map map; /* zeroed if its driver has no counters */

	struct socstat_busy busy;

	/* The GPU has gained files that sysfs lacks. Guarded by gpus_lock. */
	bool needs_publish;

	/* Guards the rest. No lock is taken inside it. Only tasks take it, with interrupts on. */
	spinlock_t lock;
	enum socstat_mali_via via;
	u64 attached_ns;
	struct socstat_mali_geometry geometry;
	u64 totals[SOCSTAT_MALI_TOTAL_COUNT];

	/* The last two samples. The next one goes into raw[next_raw]. */
	u64 raw[2][SOCSTAT_MALI_MAX_RAW];
	unsigned int next_raw;
	u32 last_timestamp;

	/* Working space that is too big for the stack. */
	struct socstat_mali_blocks blocks;
	s64 sums[SOCSTAT_MALI_SUM_COUNT];
};

/* The part of a GPU's description that can change when its driver binds again. */
struct socstat_mali_description {
	unsigned int cores;
	unsigned int l2_slices;
	unsigned int bus_bytes; /* 0 if it is not known */
	const char *via; /* NULL if it has no source */
};

/*
 * @publish is called for each new GPU, and again when its bus width becomes
 * known. If it fails, so does the attach, and the next attach calls it again.
 */
void socstat_mali_gpus_init(int (*publish)(struct socstat_mali_gpu *gpu));
void socstat_mali_gpus_exit(void);

/* Returns NULL if there is no GPU with this number. */
struct socstat_mali_gpu *socstat_mali_gpu_at(unsigned int number);

struct socstat_mali_description socstat_mali_describe(struct socstat_mali_gpu *gpu);

/* Copy @count totals, from index @first on, as they were at one moment. */
void socstat_mali_read(struct socstat_mali_gpu *gpu, unsigned int first,
		       unsigned int count, u64 *totals);

#endif
