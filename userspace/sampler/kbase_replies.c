// SPDX-License-Identifier: GPL-2.0-only
#include "sampler/kbase_replies.h"

#include <string.h>

#include "sampler/kbase_abi.h"
#include "socstat/kbase_properties.h"

#define VINSTR_BLOCK_VALUES 64
#define VINSTR_BLOCK_BYTES (VINSTR_BLOCK_VALUES * sizeof(uint32_t))
/* kbase's no-hardware model has room for these, whichever GPU it plays. */
#define MODEL_SLICES 8
#define MODEL_CORES 32

static const char too_big[] = "a sample is too big";

static bool holds(struct kbase_reply reply, uint64_t offset, size_t bytes)
{
	return offset <= reply.bytes && bytes <= reply.bytes - offset;
}

/* Copy out the item at *offset, which may be unaligned, and step past it. */
static bool take_item(struct kbase_reply list, uint64_t *offset, void *item, size_t bytes)
{
	if (list.item_bytes < bytes || !holds(list, *offset, list.item_bytes))
		return false;
	memcpy(item, list.data + *offset, bytes);
	*offset += list.item_bytes;
	return true;
}

const char *kinstr_read_layout(struct kbase_reply list, struct kinstr_layout *layout)
{
	struct kinstr_offer offer;
	uint64_t offset = 0;

	*layout = (struct kinstr_layout){ 0 };
	while (take_item(list, &offset, &offer, sizeof(offer))) {
		/* The list's end looks like a front end with no instances. */
		if (offer.type != KINSTR_OFFER_BLOCK || !offer.instances ||
		    offer.block_type >= SOCSTAT_MALI_BLOCK_TYPES)
			continue;
		if (offer.set != KINSTR_PRIMARY_SET) {
			layout->other_set = true;
			continue;
		}
		layout->instances[offer.block_type] = offer.instances;
		layout->values[offer.block_type] = offer.values;
	}

	for (int type = 0; type < SOCSTAT_MALI_BLOCK_TYPES; type++)
		if (!layout->values[type])
			return layout->other_set ? NULL : "its list of counters lacks a block";
	layout->other_set = false;
	return NULL;
}

static const char *give_up(struct gpu_dump *dump, enum socstat_feed_kind kind)
{
	dump->kind = kind;
	dump->bytes = 0;
	return NULL;
}

const char *kinstr_read_sample(struct kbase_reply mapping, uint64_t offset,
			       const struct kinstr_layout *layout,
			       const struct socstat_mali_identity *identity, struct gpu_dump *dump)
{
	unsigned int listed[SOCSTAT_MALI_BLOCK_TYPES] = { 0 };
	struct kinstr_sample_item item;
	bool has_head = false;

	do {
		unsigned int type, values;

		if (!take_item(mapping, &offset, &item, sizeof(item)))
			return "a sample has no end";
		if (item.type == KINSTR_SAMPLE_HEAD) {
			has_head = true;
			if (item.head.flags & KINSTR_SAMPLE_FAILED)
				return give_up(dump, SOCSTAT_FEED_DUMP_FAILED);
		}
		type = item.block.type;
		if (item.type != KINSTR_SAMPLE_BLOCK || type >= SOCSTAT_MALI_BLOCK_TYPES)
			continue;
		if (item.block.set != KINSTR_PRIMARY_SET)
			return give_up(dump, SOCSTAT_FEED_OTHER_SET);
		/* Go by position: in some releases the index counts holes. */
		if (!socstat_kbase_has_block(identity, type, listed[type]++,
					     layout->instances[type]))
			continue;

		values = layout->values[type];
		if (values > SOCSTAT_MALI_MAX_VALUES)
			values = SOCSTAT_MALI_MAX_VALUES;
		if (!holds(mapping, item.block.offset, values * sizeof(uint64_t)))
			return "a block lies outside its buffer";
		if (!gpu_dump_add_block(dump, type, mapping.data + item.block.offset, values,
					sizeof(uint64_t)))
			return too_big;
	} while (item.type != KINSTR_END);

	if (!has_head || memcmp(listed, layout->instances, sizeof(listed)) != 0)
		return "a sample lacks what kbase had offered";
	return NULL;
}

const char *vinstr_read_sample(struct kbase_reply buffer, uint32_t layout,
			       const struct socstat_mali_identity *identity, struct gpu_dump *dump)
{
	/* In the buffer's order, in which a hole in the mask takes a block. */
	size_t room[SOCSTAT_MALI_BLOCK_TYPES] = {
		[SOCSTAT_MALI_FRONT_END] = 1,
		[SOCSTAT_MALI_TILER] = 1,
		[SOCSTAT_MALI_MEMORY] = identity->l2_slices,
		[SOCSTAT_MALI_SHADER] = 64 - __builtin_clzll(identity->core_mask | 1),
	};
	size_t *slices = &room[SOCSTAT_MALI_MEMORY];
	size_t *cores = &room[SOCSTAT_MALI_SHADER];
	const uint8_t *block = buffer.data;

	/* As the hardware wrote it, and only the module knows the groups. */
	if (layout == 4) {
		if (buffer.bytes > sizeof(dump->payload))
			return too_big;
		memcpy(dump->payload, buffer.data, buffer.bytes);
		dump->kind = SOCSTAT_FEED_RAW_DUMP;
		dump->bytes = buffer.bytes;
		return NULL;
	}
	if (layout != 5)
		return "its samples have an unknown layout";

	if (buffer.bytes != (2 + *slices + *cores) * VINSTR_BLOCK_BYTES) {
		if (buffer.bytes != (2 + MODEL_SLICES + MODEL_CORES) * VINSTR_BLOCK_BYTES ||
		    *slices > MODEL_SLICES || *cores > MODEL_CORES)
			return "a sample's size doesn't fit the GPU's cores";
		*slices = MODEL_SLICES;
		*cores = MODEL_CORES;
	}
	for (unsigned int type = 0; type < SOCSTAT_MALI_BLOCK_TYPES; type++)
		for (size_t i = 0; i < room[type]; i++, block += VINSTR_BLOCK_BYTES)
			if (socstat_kbase_has_block(identity, type, i, room[type]) &&
			    !gpu_dump_add_block(dump, type, block, VINSTR_BLOCK_VALUES,
						sizeof(uint32_t)))
				return too_big;
	return NULL;
}
