// SPDX-License-Identifier: GPL-2.0-only
/* tests/data-checks compares all of this with Arm's specifications. */
#include "mali/table.h"

#define T600_ID 0x6956
#define PANFROST_T600_ID 0x0600
#define FIRST_BIFROST_ID 0x1000
/* From Bifrost on, the middle of the id is the architecture's revision. */
#define PRODUCT_MASK 0xf00f

static const struct socstat_mali_product products[] = {
	{ T600_ID, LAYOUT_T600, "Mali-T600" },
	{ 0x0620, LAYOUT_T620, "Mali-T620" },
	{ 0x0720, LAYOUT_T720, "Mali-T720" },
	{ 0x0750, LAYOUT_T760, "Mali-T760" },
	{ 0x0820, LAYOUT_T820, "Mali-T820" },
	{ 0x0830, LAYOUT_T820, "Mali-T830" },
	{ 0x0860, LAYOUT_T860, "Mali-T860" },
	{ 0x0880, LAYOUT_T860, "Mali-T880" },
	{ 0x6000, LAYOUT_G71, "Mali-G71" },
	{ 0x6001, LAYOUT_G71, "Mali-G72" },
	{ 0x7000, LAYOUT_G51, "Mali-G51" },
	{ 0x7001, LAYOUT_G76, "Mali-G76" },
	{ 0x7002, LAYOUT_G52, "Mali-G52" },
	{ 0x7003, LAYOUT_G31, "Mali-G31" },
	{ 0x9000, LAYOUT_G77, "Mali-G77" },
	{ 0x9001, LAYOUT_G77, "Mali-G57" },
	{ 0x9002, LAYOUT_G78, "Mali-G78" },
	{ 0x9003, LAYOUT_G77, "Mali-G57" },
	{ 0x9004, LAYOUT_G78, "Mali-G68" },
	{ 0x9005, LAYOUT_G78, "Mali-G78AE" },
	{ 0xa002, LAYOUT_G710, "Mali-G710" },
	{ 0xa003, LAYOUT_G710, "Mali-G510" },
	{ 0xa004, LAYOUT_G710, "Mali-G310" },
	{ 0xa007, LAYOUT_G710, "Mali-G610" },
	{ 0xb002, LAYOUT_G715, "Mali-G715" },
	{ 0xb003, LAYOUT_G715, "Mali-G615" },
	{ 0xc000, LAYOUT_G720, "Mali-G720" },
	{ 0xc001, LAYOUT_G720, "Mali-G620" },
	{ 0xd000, LAYOUT_G725, "Mali-G725" },
	{ 0xd001, LAYOUT_G725, "Mali-G625" },
	{ 0xe000, LAYOUT_G1, "Mali-G1-Ultra" },
	{ 0xe001, LAYOUT_G1, "Mali-G1-Premium" },
	{ 0xe003, LAYOUT_G1, "Mali-G1-Pro" },
	{}
};

const struct socstat_mali_product *socstat_mali_find_product(u32 product_id)
{
	const struct socstat_mali_product *product;

	if (product_id > 0xffff)
		return NULL;
	if (product_id == PANFROST_T600_ID)
		product_id = T600_ID;
	else if (product_id >= FIRST_BIFROST_ID && product_id != T600_ID)
		product_id &= PRODUCT_MASK;

	for (product = products; product->model; product++)
		if (product->id == product_id)
			return product;
	return NULL;
}

#define FRONT SOCSTAT_MALI_FRONT_END
#define TILER SOCSTAT_MALI_TILER
#define MEMORY SOCSTAT_MALI_MEMORY
#define SHADER SOCSTAT_MALI_SHADER

/*
 * Arm's Midgard lists also name word 3 of some blocks, which is in the header
 * and so left out. Where they give memory word 60 the name of word 55, it has
 * its index added.
 */
const struct socstat_mali_counter socstat_mali_counters[] = {
#include "mali/table/front_end.h"
#include "mali/table/tiler.h"
#include "mali/table/memory.h"
#include "mali/table/shader.h"
	{}
};
