/* SPDX-License-Identifier: GPL-2.0-only */
/* Brings the tally up to date from the ring, and accounts for what it lost. */
#ifndef SOCSTAT_BPF_INTAKE_H
#define SOCSTAT_BPF_INTAKE_H

#include "backend/bpf/devices.h"
#include "backend/bpf/lineage.h"
#include "backend/bpf/programs.h"

/* Starts zeroed. The caller serialises. */
struct intake {
	struct programs programs;
	struct ring_buffer *ring;
	struct tally tally;
	struct lineage *lineage;
	struct devices devices;
	uint64_t now; /* the time that the tally is up to */
	uint64_t until; /* a drain stops after the first event past this */
	bool doubted
		[BPF_SOURCES]; /* its events up to @until are not all there */
	uint32_t lost_seen[EVENT_KINDS];
	uint64_t misses_seen[EVENT_KINDS];
	uint64_t lost[BPF_SOURCES];
};

/* Why to catch up. Each does what those before it do, and more. */
enum intake_cause {
	INTAKE_RING_FILLING,
	INTAKE_READ,
	INTAKE_DEVICES_CHANGED,
};

/* Attaches. Close it whether or not this succeeds. */
bool intake_open(struct intake *intake, const struct counting *counting,
		 struct error *error);
void intake_catch_up(struct intake *intake, enum intake_cause cause);
void intake_close(struct intake *intake);

#endif
