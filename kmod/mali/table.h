/* SPDX-License-Identifier: GPL-2.0-only */
/* The facts: which Mali products there are, and where each keeps a counter. */
#ifndef SOCSTAT_MALI_TABLE_H
#define SOCSTAT_MALI_TABLE_H

#include "socstat/types.h"
#include "socstat/feed_uapi.h"

/* The most counters that one product names. */
#define SOCSTAT_MALI_MAX_RAW 224

/*
 * Products that name the same counters share a layout, called after the first
 * of them. Like layouts are neighbours, so that most sets of them are spans.
 */
enum socstat_mali_layout {
	LAYOUT_T720,
	LAYOUT_T600,
	LAYOUT_T620,
	LAYOUT_T760,
	LAYOUT_T860,
	LAYOUT_T820,
	LAYOUT_G71,
	LAYOUT_G51,
	LAYOUT_G31,
	LAYOUT_G52,
	LAYOUT_G76,
	LAYOUT_G77,
	LAYOUT_G78,
	LAYOUT_G710,
	LAYOUT_G715,
	LAYOUT_G720,
	LAYOUT_G725,
	LAYOUT_G1,
	LAYOUT_COUNT
};

/* Sets of layouts. */
#define ON(layout) (1U << LAYOUT_##layout)
#define SPAN(first, last) ((2U << LAYOUT_##last) - (1U << LAYOUT_##first))
#define FROM(first) ((1U << LAYOUT_COUNT) - (1U << LAYOUT_##first))

#define LAYOUTS_ALL FROM(T720)
#define LAYOUTS_MIDGARD SPAN(T720, T820)
#define LAYOUTS_V4_DUMP SPAN(T720, T620)
#define LAYOUTS_128_WORDS FROM(G715)

struct socstat_mali_product {
	u16 id;
	u8 layout;
	const char *model;
};

/**
 * struct socstat_mali_counter - where some layouts keep a counter
 * @block: an enum socstat_mali_block_type
 * @index: of the word in the block, counted from the header's first
 * @layouts: the set that this holds for
 * @name: Arm's
 * @shift: the word counts in units of 1 << @shift
 */
struct socstat_mali_counter {
	u8 block;
	u8 index;
	u32 layouts;
	const char *name;
	u8 shift;
};

/* In the order of the block types. Ends with a NULL name. */
extern const struct socstat_mali_counter socstat_mali_counters[];

/* NULL for a product that is not known. */
const struct socstat_mali_product *socstat_mali_find_product(u32 product_id);

static inline bool socstat_mali_is(const struct socstat_mali_product *product,
				   u32 layouts)
{
	return layouts & (1U << product->layout);
}

#endif
