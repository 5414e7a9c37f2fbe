/* SPDX-License-Identifier: GPL-2.0-only */
/* Loads and attaches whichever of the BPF programs this kernel will take. */
#ifndef SOCSTAT_BPF_PROGRAMS_H
#define SOCSTAT_BPF_PROGRAMS_H

#include "rate_event.h"
#include "backend/clock_table.h"

/* The sources of status: the clock table's, and one more. */
#define SOURCE_SUSPEND SOCSTAT_CLOCK_CLASSES
#define BPF_SOURCES (SOCSTAT_CLOCK_CLASSES + 1)

/* Starts zeroed. */
struct programs {
	struct residency_bpf *skeleton;
	struct bpf_program *of[EVENT_KINDS];
	struct bpf_link *links[EVENT_KINDS];
	struct source_verdict {
		const char *state; /* NULL: it works */
		struct error why;
	} verdicts[BPF_SOURCES];
	struct ring_state *state;
	int ring_fd;
};

extern const struct program_kind {
	const char *name;
	const char *tracepoint;
	int source;
} program_kinds[EVENT_KINDS];

/* Fails only if no source of rates works. Close it either way. */
bool programs_attach(struct programs *programs, struct error *error);
void programs_close(struct programs *programs);

/* Events that the kernel skipped, because they interrupted this very program. */
uint64_t programs_misses(const struct programs *programs, enum rate_event_kind kind);

#endif
