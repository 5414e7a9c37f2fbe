// SPDX-License-Identifier: GPL-2.0-only
#include "sampler/driver.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

int gpu_problem(struct gpu_device *device, int error, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(device->problem, sizeof(device->problem), format, arguments);
	va_end(arguments);
	return -error;
}

bool gpu_dump_add_block(struct gpu_dump *dump, enum socstat_mali_block_type type,
			const void *values, size_t count, size_t value_bytes)
{
	struct socstat_feed_block block = { .type = type, .count = count };
	size_t used = dump->bytes / sizeof(uint64_t);
	size_t room = sizeof(dump->payload) / sizeof(uint64_t) - used;
	uint64_t *out = dump->payload + used;
	const char *in = values;

	if (count >= room)
		return false;
	memcpy(out++, &block, sizeof(block));
	for (size_t i = 0; i < count; i++, in += value_bytes) {
		uint32_t narrow;

		if (value_bytes == sizeof(narrow)) {
			memcpy(&narrow, in, sizeof(narrow));
			out[i] = narrow;
		} else {
			memcpy(&out[i], in, sizeof(out[i]));
		}
	}
	dump->kind = SOCSTAT_FEED_BLOCKS;
	dump->bytes += sizeof(block) + count * sizeof(uint64_t);
	return true;
}
