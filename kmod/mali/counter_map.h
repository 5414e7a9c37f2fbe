/* SPDX-License-Identifier: GPL-2.0-only */
/* Computes the portable counters from a product's raw counters. */
#ifndef SOCSTAT_MALI_COUNTER_MAP_H
#define SOCSTAT_MALI_COUNTER_MAP_H

#include <linux/bitmap.h>

#include "socstat/mali_counters.h"
#include "mali/table.h"

#define SOCSTAT_MALI_MAX_TERMS 96

/* Operands of the portable counters that are more than a sum. */
enum socstat_mali_operand {
	SOCSTAT_MALI_FMA = SOCSTAT_MALI_PORTABLE_COUNT,
	SOCSTAT_MALI_CVT,
	SOCSTAT_MALI_SFU,
	SOCSTAT_MALI_SLOT_1,
	SOCSTAT_MALI_SUM_COUNT
};

/**
 * struct socstat_mali_counter_map - one product's counters
 * @product: the product
 * @raw: its raw counters, in the table's order
 * @raw_count: the length of @raw
 * @raw_in_block: how many of them each type of block holds
 * @terms: each adds a factor times a raw counter to a sum
 * @term_count: the length of @terms
 * @has: the portable counters that it can give
 */
struct socstat_mali_counter_map {
	const struct socstat_mali_product *product;
	const struct socstat_mali_counter *raw[SOCSTAT_MALI_MAX_RAW];
	unsigned int raw_count;
	u8 raw_in_block[SOCSTAT_MALI_BLOCK_TYPES];
	struct {
		u8 raw;
		u8 sum;
		s16 factor;
	} terms[SOCSTAT_MALI_MAX_TERMS];
	unsigned int term_count;
	DECLARE_BITMAP(has, SOCSTAT_MALI_SUM_COUNT);
};

void socstat_mali_map_init(struct socstat_mali_counter_map *map,
			   const struct socstat_mali_product *product);

/* A @bus_bytes of 0 means that the width is not known. Then no counter of bytes exists. */
bool socstat_mali_map_has(const struct socstat_mali_counter_map *map,
			  enum socstat_mali_portable id,
			  unsigned int bus_bytes);

/* From one sample's @raw values, fill in @sums; none is negative. */
void socstat_mali_map_apply(const struct socstat_mali_counter_map *map,
			    unsigned int bus_bytes, const u64 *raw,
			    s64 sums[SOCSTAT_MALI_SUM_COUNT]);

#endif
