/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * A trace has an event for each CPU, and doesn't say which share a policy.
 * So each CPU gets a clock of its own, and at the end the CPUs that always
 * changed together are merged into one policy.
 */
#ifndef SOCSTAT_TRACE_POLICIES_H
#define SOCSTAT_TRACE_POLICIES_H

#include "backend/trace/ftrace.h"
#include "backend/clock_table.h"

/* Starts zeroed. */
struct policies {
	struct traced_cpu {
		struct clock_entry *clock;
		/* Equal for CPUs that have always changed together; 0 before any event. */
		uint64_t group;
		uint64_t previous_group; /* before its last event */
		uint64_t khz;
		uint64_t ns;
	} cpus[FTRACE_CPUS_MAX];
	unsigned int cpu_count;
	uint64_t last_group;
};

void policies_set(struct policies *policies, struct clock_table *table,
		  const struct ftrace_line *line);

/* At the trace's end: leaves a clock for each policy, named for its first CPU. */
void policies_merge(struct policies *policies);

#endif
