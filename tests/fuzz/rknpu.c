// SPDX-License-Identifier: GPL-2.0-only
/* The load file of Rockchip's NPU. Each core that is found has a percent sign. */
#include <sys/mman.h>
#include <unistd.h>

#include "fuzz.h"
/* NOLINTNEXTLINE(bugprone-suspicious-include): its parser is static. */
#include "subjects/engine_rknpu.c"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	const int fd = memfd_create("load", 0);
	unsigned long percentages[CORES_MAX];
	size_t signs = 0;
	char path[64];

	assert(write(fd, data, size) == (ssize_t)size);
	snprintf(path, sizeof(path), "/proc/self/fd/%d", fd);
	for (size_t i = 0; i < size; i++)
		signs += data[i] == '%';
	assert(read_percentages(path, percentages) <= signs);
	close(fd);
	return 0;
}
