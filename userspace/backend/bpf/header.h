/* SPDX-License-Identifier: GPL-2.0-only */
/* What the module would put at the head of a snapshot. */
#ifndef SOCSTAT_BPF_HEADER_H
#define SOCSTAT_BPF_HEADER_H

#include "backend/bpf/event_reader.h"

struct header {
	struct model fixed; /* the names, which don't change */
	uint64_t started_ns; /* CLOCK_BOOTTIME */
	uint64_t frozen_ns_at_start;
	uint64_t frozen_ns; /* since then */
};

void header_start(struct header *header);

/* Call it after clock_table_fill(). */
void header_fill(struct header *header, const struct event_reader *reader, struct model *model);

#endif
