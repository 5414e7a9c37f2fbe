/* SPDX-License-Identifier: GPL-2.0-only */
/* Finding a GPU's blocks in a sample, and adding up each counter over them. */
#ifndef SOCSTAT_MALI_DUMP_H
#define SOCSTAT_MALI_DUMP_H

#include "mali/counter_map.h"
#include "mali/source.h"

/**
 * struct socstat_mali_geometry - the blocks that one GPU has
 * @cores: shader cores
 * @l2_slices: L2 slices
 * @bus_bytes: bytes in a beat of the memory bus; 0 if not known
 * @block_words: values in a block
 * @dump_bytes: the size of a raw dump
 * @first: blocks are numbered by type; those of type T are @first[T] up to
 *	@first[T + 1]
 * @place: where each block is in a raw dump, in blocks
 */
struct socstat_mali_geometry {
	unsigned int cores;
	unsigned int l2_slices;
	unsigned int bus_bytes;
	unsigned int block_words;
	unsigned int dump_bytes;
	u8 first[SOCSTAT_MALI_BLOCK_TYPES + 1];
	u8 place[SOCSTAT_MALI_MAX_BLOCKS];
};

/* A sample's blocks, in the order of the geometry. */
struct socstat_mali_blocks {
	const void *values[SOCSTAT_MALI_MAX_BLOCKS];
	bool wide;
};

/* -EINVAL if no GPU could be like this. */
int socstat_mali_geometry_init(struct socstat_mali_geometry *geometry,
			       const struct socstat_mali_product *product,
			       const struct socstat_mali_identity *identity);

/* Both give -EMSGSIZE if what they are handed doesn't fit the geometry. */
int socstat_mali_split_dump(const struct socstat_mali_geometry *geometry,
			    const void *dump, size_t bytes,
			    struct socstat_mali_blocks *blocks);
int socstat_mali_sort_sample(const struct socstat_mali_geometry *geometry,
			     const struct socstat_mali_sample *sample,
			     struct socstat_mali_blocks *blocks);

/*
 * Fill in @raw, a value for each of the map's counters. Returns how many
 * words had stuck at their maximum, or -ERANGE.
 */
int socstat_mali_sum_blocks(const struct socstat_mali_geometry *geometry,
			    const struct socstat_mali_counter_map *map,
			    const struct socstat_mali_blocks *blocks, u64 *raw);

#endif
