/* SPDX-License-Identifier: GPL-2.0-only */
/* What the BPF programs tell the reader. The two are built together. */
#ifndef SOCSTAT_RATE_EVENT_H
#define SOCSTAT_RATE_EVENT_H

#include <linux/types.h>

#define RATE_RING_BYTES (1 << 20)
/* Room for one byte too many, so that a long name isn't taken for its start. */
#define RATE_NAME_SIZE 81
/* A clk's event has room for the first number of ancestors, or if need be the second. */
#define RATE_ANCESTORS_USUAL 16
#define RATE_ANCESTORS_MAX 256

/* One for each program. */
enum rate_event_kind {
	EVENT_CLK_PARENT,
	EVENT_CPUFREQ_END,
	EVENT_CLK_RATE,
	EVENT_CPUFREQ,
	EVENT_DEVFREQ,
	EVENT_VENDOR,
	EVENT_SUSPEND,
	EVENT_KINDS,
};

struct rate_event {
	__aligned_u64 ns; /* CLOCK_MONOTONIC */
	__u64 value; /* as the tracepoint gave it; for suspend, 1 at a start */
	__u32 kind;
	__u32 cpu; /* for cpufreq, whose events have no more than this */
};

struct named_event {
	struct rate_event head;
	char name[RATE_NAME_SIZE];
};

/* Clocks' addresses are only ever compared. */
struct clk_event {
	struct named_event named;
	__u64 core;
	__u64 parent; /* or 0 */
	__u64 parent_rate;
	__u32 depth; /* past RATE_ANCESTORS_MAX if they didn't fit */
	__u32 ancestors[]; /* the low halves */
};

/* Memory that both sides map, so that the reader needs no privilege for it. */
struct ring_state {
	/*
	 * When the ring was found full, or 0. No event enters until the reader
	 * clears this, so all that it finds there are from before the loss.
	 */
	__aligned_u64 full_since_ns;
	__u32 lost[EVENT_KINDS];
	__u32 reader_woken;
};

#endif
