/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The bridge from Arm's kbase driver to socstat: the two calls that kbase makes,
 * and the table through which socstat reaches it. A vendor copies this file and
 * socstat_kbase_bridge.c into kbase; socstat's docs/bsp.md says how.
 */
#ifndef SOCSTAT_KBASE_BRIDGE_H
#define SOCSTAT_KBASE_BRIDGE_H

#include <linux/types.h>

struct kbase_device;

/* Always returns 0, so that the GPU never fails for its counters' sake. */
int socstat_kbase_bridge_start(struct kbase_device *kbdev);
/* Does nothing if the bridge never started. */
void socstat_kbase_bridge_stop(struct kbase_device *kbdev);

/* The platform device. Its platform data is a struct socstat_kbase_ops. */
#define SOCSTAT_KBASE_DEVICE "socstat-kbase"
/* Rises with any change to what follows, but for a last member that a flag announces. */
#define SOCSTAT_KBASE_VERSION 1

enum socstat_kbase_block_type {
	SOCSTAT_KBASE_FRONT_END = 0,
	SOCSTAT_KBASE_TILER = 1,
	SOCSTAT_KBASE_MEMORY = 2,
	SOCSTAT_KBASE_SHADER = 3,
};

/* kbase counts another set of counters than the primary, or may switch to one. */
#define SOCSTAT_KBASE_OTHER_SET 0x1
/* kbase empties the hardware's counters before they fill, however rare a dump. */
#define SOCSTAT_KBASE_WATCHDOG 0x2
/* Values are u64, not u32. */
#define SOCSTAT_KBASE_WIDE 0x4
/* The table has the member busy_ns. Without this flag, it may end before that. */
#define SOCSTAT_KBASE_BUSY 0x8
/* An open client turns off no sleep-on-idle of the firmware's. */
#define SOCSTAT_KBASE_KEEPS_SLEEP 0x10

/**
 * struct socstat_kbase_block - where each dump leaves one block
 * @type: an enum socstat_kbase_block_type
 * @instance: which of its type. For a shader core, its bit in the core mask,
 *	unless exactly as many are listed as the GPU has cores
 * @count: how many values, the header included
 * @values: their growth since the dump before
 */
struct socstat_kbase_block {
	u32 type;
	u32 instance;
	u32 count;
	const void *values;
};

/**
 * struct socstat_kbase_ops - one GPU. All of it is valid until the device goes
 * @version: SOCSTAT_KBASE_VERSION
 * @flags: those above
 * @device: the name of the GPU's own device
 * @properties: the GPU's properties, as kbase gives them to user space
 * @properties_bytes: their length
 * @block_count: how many blocks
 * @blocks: kbase may list cores and L2 slices that the GPU lacks
 * @context: for the calls below, which sleep. Only @busy_ns may overlap another
 * @open: start counting. Returns 0 or an error
 * @dump: while open, fill the blocks and say how long they cover. Returns 0 or
 *	an error. Never powers the GPU up
 * @close: undo @open
 * @busy_ns: the time that kbase has counted as busy. Call it at least every 1,000
 *	busy seconds, and at most twice a second. Never powers the GPU up
 */
struct socstat_kbase_ops {
	u32 version;
	u32 flags;
	const char *device;
	const void *properties;
	u32 properties_bytes;
	u32 block_count;
	const struct socstat_kbase_block *blocks;
	void *context;
	int (*open)(void *context);
	int (*dump)(void *context, u64 *covered_ns);
	void (*close)(void *context);
	u64 (*busy_ns)(void *context);
};

#endif
