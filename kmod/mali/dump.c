// SPDX-License-Identifier: GPL-2.0-only
#include <linux/bitfield.h>
#include <linux/bitops.h>
#include <linux/errno.h>
#include <linux/kernel.h>
#include <linux/string.h>

#include "mali/dump.h"

#define L2_FEATURES_LOG2_BUS_BITS GENMASK(31, 24)

/* A v4 dump has eight blocks for each core group. */
#define V4_GROUP_BLOCKS 8
#define V4_GROUP_CORES 4
#define V4_TILER 4
#define V4_MEMORY 5
#define V4_FRONT_END 7

/* Hours of cycles in one sample, and low enough that no sum of a counter map overflows. */
#define MAX_VALUE_BITS 44

static unsigned int bus_bytes(u32 l2_features)
{
	unsigned int log2_bits = FIELD_GET(L2_FEATURES_LOG2_BUS_BITS, l2_features);

	/* An AXI bus is 8 to 1024 bits wide. */
	return log2_bits >= 3 && log2_bits <= 10 ? BIT(log2_bits - 3) : 0;
}

/* Call for each block, in the order of their types. */
static void place_block(struct socstat_mali_geometry *geometry,
			enum socstat_mali_block_type type, unsigned int place)
{
	unsigned int count = max(geometry->first[type], geometry->first[type + 1]);

	geometry->place[count] = place;
	geometry->first[type + 1] = count + 1;
}

/* A core group begins at the bit of its L2, and ends at the next one's. */
static int place_v4(struct socstat_mali_geometry *geometry, u64 cores, u64 l2s)
{
	unsigned int groups = hweight64(l2s), group, bit, core = 0;

	if (!(l2s & 1) || groups > SOCSTAT_MALI_MAX_SLICES)
		return -EINVAL;

	place_block(geometry, SOCSTAT_MALI_FRONT_END, V4_FRONT_END);
	for (group = 0; group < groups; group++)
		place_block(geometry, SOCSTAT_MALI_TILER,
			    group * V4_GROUP_BLOCKS + V4_TILER);
	for (group = 0; group < groups; group++)
		place_block(geometry, SOCSTAT_MALI_MEMORY,
			    group * V4_GROUP_BLOCKS + V4_MEMORY);

	for (group = 0, bit = 0; bit < fls64(cores); bit++, core++) {
		if (bit && (l2s & BIT_ULL(bit))) {
			group++;
			core = 0;
		}
		if (!(cores & BIT_ULL(bit)))
			continue;
		if (core >= V4_GROUP_CORES)
			return -EINVAL;
		place_block(geometry, SOCSTAT_MALI_SHADER,
			    group * V4_GROUP_BLOCKS + core);
	}
	geometry->l2_slices = groups;
	return groups * V4_GROUP_BLOCKS;
}

/* A hole in the core mask takes up a block. */
static int place_v5(struct socstat_mali_geometry *geometry, u64 cores, u32 slices)
{
	unsigned int place = 0, i;

	if (!slices || slices > SOCSTAT_MALI_MAX_SLICES)
		return -EINVAL;

	place_block(geometry, SOCSTAT_MALI_FRONT_END, place++);
	place_block(geometry, SOCSTAT_MALI_TILER, place++);
	for (i = 0; i < slices; i++)
		place_block(geometry, SOCSTAT_MALI_MEMORY, place++);
	for (i = 0; i < fls64(cores); i++, place++)
		if (cores & BIT_ULL(i))
			place_block(geometry, SOCSTAT_MALI_SHADER, place);
	geometry->l2_slices = slices;
	return place;
}

int socstat_mali_geometry_init(struct socstat_mali_geometry *geometry,
			       const struct socstat_mali_product *product,
			       const struct socstat_mali_identity *identity)
{
	int blocks;

	if (!identity->core_mask || identity->reserved)
		return -EINVAL;

	memset(geometry, 0, sizeof(*geometry));
	if (socstat_mali_is(product, LAYOUTS_V4_DUMP))
		blocks = place_v4(geometry, identity->core_mask, identity->l2_present);
	else
		blocks = place_v5(geometry, identity->core_mask, identity->l2_slices);
	if (blocks < 0)
		return blocks;

	geometry->cores = hweight64(identity->core_mask);
	geometry->bus_bytes = bus_bytes(identity->l2_features);
	geometry->block_words = socstat_mali_is(product, LAYOUTS_128_WORDS) ? 128 : 64;
	geometry->dump_bytes = blocks * geometry->block_words * sizeof(u32);
	return 0;
}

int socstat_mali_split_dump(const struct socstat_mali_geometry *geometry,
			    const void *dump, size_t bytes,
			    struct socstat_mali_blocks *blocks)
{
	const u32 *words = dump;
	unsigned int i;

	if (bytes < geometry->dump_bytes)
		return -EMSGSIZE;
	for (i = 0; i < geometry->first[SOCSTAT_MALI_BLOCK_TYPES]; i++)
		blocks->values[i] = words + geometry->place[i] * geometry->block_words;
	blocks->wide = false;
	return 0;
}

int socstat_mali_sort_sample(const struct socstat_mali_geometry *geometry,
			     const struct socstat_mali_sample *sample,
			     struct socstat_mali_blocks *blocks)
{
	u8 next[SOCSTAT_MALI_BLOCK_TYPES];
	unsigned int i;

	if (sample->block_count != geometry->first[SOCSTAT_MALI_BLOCK_TYPES])
		return -EMSGSIZE;

	memcpy(next, geometry->first, sizeof(next));
	for (i = 0; i < sample->block_count; i++) {
		const struct socstat_mali_block *block = &sample->blocks[i];
		unsigned int type = block->type;

		if (type >= SOCSTAT_MALI_BLOCK_TYPES ||
		    next[type] == geometry->first[type + 1] ||
		    block->count < geometry->block_words)
			return -EMSGSIZE;
		blocks->values[next[type]++] = block->values;
	}
	blocks->wide = sample->wide;
	return 0;
}

/* The words at one index of the blocks from @block up to @end, never none. */
struct column {
	const void *const *block;
	const void *const *end;
	unsigned int index;
};

static u64 narrow_at(struct column column, unsigned int block)
{
	return ((const u32 *)column.block[block])[column.index];
}

/* A probe spends most of its time here, so this takes four blocks a turn. */
static u64 sum_narrow(struct column column)
{
	const void *const *fours_end = column.block + ((column.end - column.block) & ~3);
	u64 sum = 0;

	for (; column.block != fours_end; column.block += 4)
		sum += narrow_at(column, 0) + narrow_at(column, 1) +
		       narrow_at(column, 2) + narrow_at(column, 3);
	for (; column.block != column.end; column.block++)
		sum += narrow_at(column, 0);
	return sum;
}

/* Also gathers the values' @bits, since their sum may have wrapped. */
static u64 sum_wide(struct column column, u64 *bits)
{
	u64 sum = 0, seen = 0;

	do {
		u64 value = ((const u64 *)*column.block)[column.index];

		sum += value;
		seen |= value;
	} while (++column.block != column.end);
	*bits |= seen;
	return sum;
}

/* kbase widens a word that the hardware had saturated, and passes it on. */
static unsigned int count_saturated(struct column column, bool wide)
{
	unsigned int count = 0;

	for (; column.block != column.end; column.block++)
		if (wide)
			count += ((const u64 *)*column.block)[column.index] == U32_MAX;
		else
			count += narrow_at(column, 0) == U32_MAX;
	return count;
}

int socstat_mali_sum_blocks(const struct socstat_mali_geometry *geometry,
			    const struct socstat_mali_counter_map *map,
			    const struct socstat_mali_blocks *blocks, u64 *raw)
{
	const struct socstat_mali_counter *const *counter = map->raw;
	unsigned int type, left, saturated = 0;
	bool wide = blocks->wide;
	u64 bits = 0;

	for (type = 0; type < SOCSTAT_MALI_BLOCK_TYPES; type++) {
		struct column column = {
			.block = &blocks->values[geometry->first[type]],
			.end = &blocks->values[geometry->first[type + 1]],
		};

		for (left = map->raw_in_block[type]; left; left--, counter++) {
			u64 sum;

			column.index = (*counter)->index;
			sum = wide ? sum_wide(column, &bits) : sum_narrow(column);
			if (unlikely(sum >= U32_MAX))
				saturated += count_saturated(column, wide);
			*raw++ = sum << (*counter)->shift;
		}
	}
	if (bits >> MAX_VALUE_BITS)
		return -ERANGE;
	return saturated;
}
