// SPDX-License-Identifier: GPL-2.0-only
/*
 * Any reply of kbase is read within its bounds, and gives a well-formed dump.
 * An input is three bytes (the properties' length, the list's, and an item's),
 * the properties, the list of counters, and a sample for both interfaces.
 */
#include "sampler/kbase_replies.h"
#include "socstat/kbase_properties.h"

#include "fuzz.h"

static struct gpu_dump dump;

/* A copy with no room to spare, so that ASan sees any overrun. */
static struct kbase_reply take(const uint8_t **data, size_t *size, size_t bytes, size_t item_bytes)
{
	uint8_t *copy;

	bytes = bytes < *size ? bytes : *size;
	copy = allocated(malloc(bytes ? bytes : 1));
	memcpy(copy, *data, bytes);
	*data += bytes;
	*size -= bytes;
	return (struct kbase_reply){ copy, bytes, item_bytes };
}

static void check_and_clear(const char *flaw)
{
	size_t at = 0;

	assert(dump.bytes <= sizeof(dump.payload));
	while (!flaw && dump.kind == SOCSTAT_FEED_BLOCKS && at < dump.bytes) {
		struct socstat_feed_block block;

		memcpy(&block, (char *)dump.payload + at, sizeof(block));
		assert(block.type < SOCSTAT_MALI_BLOCK_TYPES);
		assert(block.count <= SOCSTAT_MALI_MAX_VALUES);
		at += sizeof(block) + block.count * sizeof(uint64_t);
		assert(at <= dump.bytes);
	}
	dump.kind = SOCSTAT_FEED_DUMP_FAILED;
	dump.bytes = 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct kbase_reply properties, list, sample;
	struct socstat_mali_identity identity;
	const uint8_t *lengths = data;
	struct kinstr_layout layout;

	if (size < 3)
		return 0;
	data += 3;
	size -= 3;
	properties = take(&data, &size, lengths[0], 0);
	list = take(&data, &size, lengths[1], lengths[2]);
	sample = take(&data, &size, size, lengths[2] + 16);

	if (socstat_kbase_identify(properties.data, properties.bytes, &identity)) {
		for (uint32_t number = 3; number <= 5; number++)
			check_and_clear(vinstr_read_sample(sample, number, &identity, &dump));
		if (!kinstr_read_layout(list, &layout))
			check_and_clear(kinstr_read_sample(sample, 0, &layout, &identity, &dump));
	}
	free((void *)properties.data);
	free((void *)list.data);
	free((void *)sample.data);
	return 0;
}
