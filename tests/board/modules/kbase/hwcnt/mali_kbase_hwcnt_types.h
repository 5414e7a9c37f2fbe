/* SPDX-License-Identifier: GPL-2.0-only */
/* Stands in for kbase's counter metadata and buffers, in each of their forms. */
#ifndef BOARD_KBASE_HWCNT_TYPES_H
#define BOARD_KBASE_HWCNT_TYPES_H

#include <linux/slab.h>

#include "kbase/gpu.h"

#if RELEASE >= 47
#define KBASE_HWCNT_STATE_ON 1
#define WITH_GROUP(owner) owner
#else
#define WITH_GROUP(owner) owner, size_t group
#endif

struct kbase_hwcnt_metadata {
	size_t kinds, blocks;
	struct { unsigned int type; u64 kbase_type; size_t first, instances; } kind[BLOCK_TYPES];
};

struct kbase_hwcnt_enable_map {
	const struct kbase_hwcnt_metadata *metadata;
	bool *enabled; /* for each block */
#if RELEASE >= 26
	u64 clk_enable_map;
#endif
};

struct kbase_hwcnt_dump_buffer {
	const struct kbase_hwcnt_metadata *metadata;
#if RELEASE >= 34
	u64 *dump_buf;
#else
	u32 *dump_buf;
#endif
};

#define METADATA WITH_GROUP(const struct kbase_hwcnt_metadata *metadata)

static inline size_t kbase_hwcnt_metadata_block_count(METADATA)
{
	return metadata->kinds;
}

static inline u64 kbase_hwcnt_metadata_block_type(METADATA, size_t kind)
{
	return metadata->kind[kind].kbase_type;
}

static inline size_t kbase_hwcnt_metadata_block_instance_count(METADATA, size_t kind)
{
	return metadata->kind[kind].instances;
}

static inline size_t kbase_hwcnt_metadata_block_values_count(METADATA, size_t kind)
{
	return board_kbase_gpu.values;
}

static inline void *find_block(struct kbase_hwcnt_dump_buffer *buffer, size_t kind, size_t i)
{
	return buffer->dump_buf + (buffer->metadata->kind[kind].first + i) * board_kbase_gpu.values;
}

static inline void *
kbase_hwcnt_dump_buffer_block_instance(WITH_GROUP(struct kbase_hwcnt_dump_buffer *buffer),
				       size_t kind, size_t instance)
{
	return find_block(buffer, kind, instance);
}

/* The accessors were macros then, which count their arguments before expanding them. */
#if RELEASE < 34
#define kbase_hwcnt_metadata_block_count(metadata, group) \
	kbase_hwcnt_metadata_block_count(metadata, group)
#endif

static inline int kbase_hwcnt_enable_map_alloc(const struct kbase_hwcnt_metadata *metadata,
					       struct kbase_hwcnt_enable_map *map)
{
	map->metadata = metadata;
	map->enabled = kcalloc(metadata->blocks, sizeof(*map->enabled), GFP_KERNEL);
	return map->enabled ? 0 : -ENOMEM;
}

static inline void
kbase_hwcnt_enable_map_block_enable_all(WITH_GROUP(struct kbase_hwcnt_enable_map *map),
					size_t kind, size_t instance)
{
	map->enabled[map->metadata->kind[kind].first + instance] = true;
}

static inline void kbase_hwcnt_enable_map_free(struct kbase_hwcnt_enable_map *map)
{
	kfree(map->enabled);
}

static inline int kbase_hwcnt_dump_buffer_alloc(const struct kbase_hwcnt_metadata *metadata,
						struct kbase_hwcnt_dump_buffer *buffer)
{
	buffer->metadata = metadata;
	buffer->dump_buf = kcalloc(metadata->blocks * board_kbase_gpu.values,
				   sizeof(*buffer->dump_buf), GFP_KERNEL);
	return buffer->dump_buf ? 0 : -ENOMEM;
}

static inline void kbase_hwcnt_dump_buffer_free(struct kbase_hwcnt_dump_buffer *buffer)
{
	kfree(buffer->dump_buf);
}

#endif
