/* SPDX-License-Identifier: GPL-2.0-only */
/* Reading a GPU's identity from kbase's properties. Shared with the reader. */
#ifndef SOCSTAT_MALI_KBASE_PROPERTIES_H
#define SOCSTAT_MALI_KBASE_PROPERTIES_H

#include "socstat/types.h"
#include "socstat/feed_uapi.h"

enum socstat_kbase_property {
	SOCSTAT_KBASE_PRODUCT_ID = 1,
	SOCSTAT_KBASE_L2_SLICES = 15,
	SOCSTAT_KBASE_SHADER_PRESENT = 25,
	SOCSTAT_KBASE_L2_PRESENT = 27,
	SOCSTAT_KBASE_L2_FEATURES = 29,
	SOCSTAT_KBASE_GPU_ID = 55,
};

/* Take a little-endian number off the front. False if it is cut short. */
static inline bool socstat_kbase_take(const u8 **next, const u8 *end, int bytes, u64 *value)
{
	int i;

	if (end - *next < bytes)
		return false;
	*value = 0;
	for (i = 0; i < bytes; i++)
		*value |= (u64)*(*next)++ << (8 * i);
	return true;
}

/*
 * The stream is packed: a 32-bit key, id << 2 | log2 of the value's bytes, and
 * then the value. False if it is cut short, or describes no GPU.
 */
static inline bool socstat_kbase_identify(const u8 *stream, size_t bytes,
					  struct socstat_mali_identity *identity)
{
	u64 key, value, product = 0, slices = 0, gpu_id = 0;
	const u8 *end = stream + bytes;

	memset(identity, 0, sizeof(*identity));
	while (stream != end) {
		if (!socstat_kbase_take(&stream, end, 4, &key) ||
		    !socstat_kbase_take(&stream, end, 1 << (key & 3), &value))
			return false;

		switch (key >> 2) {
		case SOCSTAT_KBASE_PRODUCT_ID:
			product = value;
			break;
		case SOCSTAT_KBASE_L2_SLICES:
			slices = value;
			break;
		case SOCSTAT_KBASE_SHADER_PRESENT:
			identity->core_mask = value;
			break;
		case SOCSTAT_KBASE_L2_PRESENT:
			identity->l2_present = value;
			break;
		case SOCSTAT_KBASE_L2_FEATURES:
			identity->l2_features = value;
			break;
		case SOCSTAT_KBASE_GPU_ID:
			gpu_id = value;
			break;
		}
	}

	/* A 64-bit GPU_ID has this mark where the architecture was. */
	if ((gpu_id >> 28 & 0xf) == 0xf)
		product = (gpu_id >> 56) << 12 | (gpu_id >> 32 & 0xff);
	identity->product_id = product;
	identity->l2_slices = slices;
	return product && identity->core_mask && slices && slices <= SOCSTAT_MALI_MAX_SLICES;
}

/*
 * Whether the GPU really has the block at @position, of the @listed blocks of
 * one type that kbase gives. kbase lists shader cores in one of two ways:
 *
 * - One block for each core. kinstr_prfcnt always does this. From architecture
 *   14.8.4 (Mali-G1) the GPU itself numbers its cores without holes.
 * - One block for each bit of the core mask, holes included. The no-hardware
 *   model also adds every core and L2 slice that any GPU could have.
 */
static inline bool socstat_kbase_has_block(const struct socstat_mali_identity *identity,
					   unsigned int type, unsigned int position,
					   unsigned int listed)
{
	if (type == SOCSTAT_MALI_MEMORY)
		return position < identity->l2_slices;
	if (type != SOCSTAT_MALI_SHADER)
		return type < SOCSTAT_MALI_BLOCK_TYPES && !position;
	if (listed == hweight64(identity->core_mask))
		return position < listed;
	return position < SOCSTAT_MALI_MAX_CORES && (identity->core_mask >> position & 1);
}

#endif
