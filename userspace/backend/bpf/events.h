/* SPDX-License-Identifier: GPL-2.0-only */
/* The parts of the BPF back end, from the programs to the model. */
#ifndef SOCSTAT_BACKEND_BPF_EVENTS_H
#define SOCSTAT_BACKEND_BPF_EVENTS_H

#include <stdbool.h>

#include "backend/clock_table.h"
#include "rate_event.h"

/* Loads and attaches whichever of the BPF programs this kernel will take. */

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

/*
 * What no event tells, from sysfs: which cpufreq policies and devfreq devices
 * there are, their tables, and the rates that they have not yet changed from.
 *
 * Scan, then take in the events up to now, and only then seed: that way a rate
 * from sysfs never overwrites a newer event.
 */

/* There, scaling_cur_freq is a measured mean, and no rate that was set. */
#if defined(__x86_64__) || defined(__i386__)
#define CPUFREQ_IS_MEASURED true
#else
#define CPUFREQ_IS_MEASURED false
#endif

#define DEVICES_CPUS_MAX 8192

/* Starts zeroed. */
struct devices {
	bool followed[SOCSTAT_CLOCK_CLASSES]; /* the caller's to set */
	bool ever_seen[SOCSTAT_CLOCK_CLASSES];
	uint16_t policy_of[DEVICES_CPUS_MAX]; /* its number and one; 0: none */
	SET_OF(struct sighting) sightings;
	struct pool pool;
	uint64_t scanned_ns;
};

void devices_scan(struct devices *devices, uint64_t now);

/* With @changed, a device may have come back at another rate, unannounced. */
void devices_seed(const struct devices *devices, struct clock_table *table, uint64_t now,
		  bool changed);

/* The clock of @cpu's policy, or NULL. */
struct clock_entry *devices_policy(const struct devices *devices, struct clock_table *table,
				   unsigned int cpu, uint64_t now);

void devices_free(struct devices *devices);

/*
 * Where each clk clock was last seen in the tree, so that a reparenting stops
 * the rates below it. socstat/clk_topology.h has the rules.
 */

struct clk_topologies;

/* free() ends it. */
struct clk_topologies *clk_topology_new(const struct clock_table *table);

/* Takes either kind of clk event, and returns its clock, or NULL. */
struct clock_entry *clk_topology_take(struct clk_topologies *all, struct clock_table *table,
				      const struct clk_event *event);

/* After lost events, what was learned of the muxes may no longer hold. */
void clk_topology_forget(struct clk_topologies *all, const struct clock_table *table);

/* Brings the clock table up to date from the ring, and accounts for what it lost. */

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

/* What the module would put at the head of a snapshot. */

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
