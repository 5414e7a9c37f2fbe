/* SPDX-License-Identifier: GPL-2.0-only */
/* Brings the clock table up to date from the ring, and accounts for what it lost. */
#ifndef SOCSTAT_BPF_EVENT_READER_H
#define SOCSTAT_BPF_EVENT_READER_H

#include "backend/bpf/devices.h"
#include "backend/bpf/clk_topology.h"
#include "backend/bpf/programs.h"

/* Starts zeroed. The caller serialises. */
struct event_reader {
	struct programs programs;
	struct ring_buffer *ring;
	struct clock_table table;
	struct clk_topologies *topologies;
	struct devices devices;
	uint64_t now; /* the time that the clock table is up to */
	uint64_t until; /* a drain stops after the first event past this */
	bool doubted[BPF_SOURCES]; /* its events up to @until are not all there */
	uint32_t lost_seen[EVENT_KINDS];
	uint64_t misses_seen[EVENT_KINDS];
	uint64_t lost[BPF_SOURCES];
};

/* Why to catch up. Each does what those before it do, and more. */
enum catch_up_cause {
	CAUSE_RING_FILLING,
	CAUSE_READ,
	CAUSE_DEVICES_CHANGED,
};

/* Attaches. Close it whether or not this succeeds. */
bool event_reader_open(struct event_reader *reader, const struct counting *counting,
		       struct error *error);
void event_reader_catch_up(struct event_reader *reader, enum catch_up_cause cause);
void event_reader_close(struct event_reader *reader);

#endif
