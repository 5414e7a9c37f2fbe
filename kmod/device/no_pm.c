// SPDX-License-Identifier: GPL-2.0-only
/* Takes this folder's place in a kernel that has no runtime PM. */
#include "core/accumulator.h"

static struct socstat_source source = { .name = "devices", .needs = "CONFIG_PM" };
static struct socstat_source *const sources[] = { &source };

static int no_snapshot(struct socstat_writer *writer)
{
	return 0;
}

const struct socstat_accumulator socstat_device_accumulator = {
	SOCSTAT_SOURCES(sources),
	.snapshot = no_snapshot,
};
