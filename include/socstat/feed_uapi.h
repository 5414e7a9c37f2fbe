/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The feed device: how a process hands Mali dumps to the module. Each write() is
 * one whole message, in the machine's byte order. The device keeps no state for
 * an open file, so a feeder can close it between messages and leave the module
 * free to unload. A write fails with:
 *
 *	EPROTONOSUPPORT	another version of the message
 *	E2BIG		more than SOCSTAT_FEED_MAX_BYTES
 *	EINVAL		a malformed header, a time in the future, or an impossible GPU
 *	EOPNOTSUPP	an unknown product
 *	ENOSPC		a ninth GPU
 *	EBUSY		the kernel counts this GPU itself
 *	EALREADY	the dump begins before the last one ended, or before the load
 *	EMSGSIZE	a short dump, or other blocks than the GPU has
 *	ERANGE		a value of 2^44 or more
 *	ESTALE		a repeat of the last dump
 */
#ifndef SOCSTAT_MALI_FEED_UAPI_H
#define SOCSTAT_MALI_FEED_UAPI_H

#include <linux/types.h>

#define SOCSTAT_FEED_NAME "socstat-feed"
#define SOCSTAT_FEED_VERSION 1
#define SOCSTAT_FEED_MAX_BYTES 98304

#define SOCSTAT_MALI_DEVICE_SIZE 64
#define SOCSTAT_MALI_MAX_CORES 64
#define SOCSTAT_MALI_MAX_SLICES 16
/* A block's values, of which the first four are a header and never counted. */
#define SOCSTAT_MALI_MAX_VALUES 128

/**
 * struct socstat_mali_identity - a GPU, as its driver describes it
 * @product_id: bits 31:16 of GPU_ID. For a 64-bit GPU_ID, the architecture's
 *	major number << 12 | the product's major number
 * @l2_features: the L2_FEATURES register, which has the bus width; 0 if unknown
 * @core_mask: SHADER_PRESENT
 * @l2_present: L2_PRESENT. Only T60x, T62x and T720 need it
 * @l2_slices: MEM_FEATURES[11:8] + 1
 * @reserved: 0
 */
struct socstat_mali_identity {
	__u32 product_id;
	__u32 l2_features;
	__u64 core_mask;
	__u64 l2_present;
	__u32 l2_slices;
	__u32 reserved;
};

/* Numbered as in kbase's kinstr_prfcnt interface. */
enum socstat_mali_block_type {
	SOCSTAT_MALI_FRONT_END = 0,
	SOCSTAT_MALI_TILER = 1,
	SOCSTAT_MALI_MEMORY = 2,
	SOCSTAT_MALI_SHADER = 3,
	SOCSTAT_MALI_BLOCK_TYPES
};

enum socstat_feed_kind {
	/* No payload. Announces the GPU, and asks whether it needs feeding. */
	SOCSTAT_FEED_HELLO = 1,
	/* The buffer as the hardware wrote it. Bytes past its end are ignored. */
	SOCSTAT_FEED_RAW_DUMP = 2,
	/* A struct socstat_feed_block for each block that the GPU has. */
	SOCSTAT_FEED_BLOCKS = 3,
	/* No payload. A dump failed. */
	SOCSTAT_FEED_DUMP_FAILED = 4,
	/* No payload. A dump was of another counter set than the primary. */
	SOCSTAT_FEED_OTHER_SET = 5,
};

/**
 * struct socstat_feed_header - the start of every message
 * @version: SOCSTAT_FEED_VERSION
 * @kind: an enum socstat_feed_kind
 * @device: the GPU's name on its bus, as in "fb000000.gpu", ended by a NUL
 * @identity: the GPU
 * @start_ns: CLOCK_MONOTONIC when the counts began. A dump that begins before
 *	the last one ended is refused, so two feeders can't count the same work
 * @end_ns: CLOCK_MONOTONIC at the dump
 */
struct socstat_feed_header {
	__u32 version;
	__u32 kind;
	char device[SOCSTAT_MALI_DEVICE_SIZE];
	struct socstat_mali_identity identity;
	__u64 start_ns;
	__u64 end_ns;
};

/**
 * struct socstat_feed_block - one block's growth since the last dump
 * @type: an enum socstat_mali_block_type
 * @count: how many values follow, the block's header included
 * @values: by their index in the block
 */
struct socstat_feed_block {
	__u32 type;
	__u32 count;
	__u64 values[];
};

#endif
