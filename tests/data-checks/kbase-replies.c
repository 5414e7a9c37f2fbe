// SPDX-License-Identifier: GPL-2.0-only
/*
 * Prints what the reader makes of recorded replies: the GPU, and then a line for
 * each block, with its type and its counters.
 *   kbase-replies PROPERTIES VINSTR_SAMPLE
 *   kbase-replies PROPERTIES KINSTR_MAPPING LIST OFFSET
 */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "sampler/kbase_replies.h"
#include "socstat/kbase_properties.h"
#include "base/util.h"

#define HEADER_VALUES 4

static struct gpu_dump dump;

static struct kbase_reply load(const char *path, size_t item_bytes)
{
	static uint8_t room[1 << 20], *next = room;
	struct kbase_reply reply = { next, 0, item_bytes };
	FILE *file = fopen(path, "rb");

	if (!file)
		die("can't open %s", path);
	reply.bytes = fread(next, 1, room + sizeof(room) - next, file);
	next += reply.bytes;
	fclose(file);
	return reply;
}

static void print_blocks(void)
{
	const uint64_t *next = dump.payload;

	while (next < dump.payload + dump.bytes / sizeof(*next)) {
		struct socstat_feed_block block;

		memcpy(&block, next++, sizeof(block));
		printf("%u:", block.type);
		for (unsigned int i = HEADER_VALUES; i < block.count; i++)
			printf(" %" PRIu64, next[i]);
		putchar('\n');
		next += block.count;
	}
}

int main(int argc, char **argv)
{
	struct socstat_mali_identity gpu;
	struct kbase_reply properties;
	struct kinstr_layout layout;
	const char *flaw;

	if (argc != 3 && argc != 5)
		die("expected two arguments, or four");
	properties = load(argv[1], 0);
	if (!socstat_kbase_identify(properties.data, properties.bytes, &gpu))
		die("the properties describe no GPU");
	printf("%#x %#llx %u %#x\n", gpu.product_id, gpu.core_mask, gpu.l2_slices, gpu.l2_features);

	if (argc == 3)
		flaw = vinstr_read_sample(load(argv[2], 0), 5, &gpu, &dump);
	else
		flaw = kinstr_read_layout(load(argv[3], 32), &layout);
	if (argc == 5 && !flaw)
		flaw = kinstr_read_sample(load(argv[2], 48), strtoull(argv[4], NULL, 0), &layout,
					  &gpu, &dump);
	if (flaw)
		die("%s", flaw);
	print_blocks();
	return 0;
}
