/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * A trace has an event for each CPU, and doesn't say which share a policy.
 * Each CPU is counted apart, and those that always changed together are one.
 */
#ifndef SOCSTAT_RESIDENCY_POLICIES_H
#define SOCSTAT_RESIDENCY_POLICIES_H

#include "backend/trace/ftrace.h"
#include "backend/clock_table.h"

/* Starts zeroed. */
struct policies {
	struct traced_cpu {
		struct clock_entry *clock;
		/* Equal for CPUs that have always changed together; 0: never. */
		uint64_t history;
		uint64_t earlier_history; /* before its last event */
		uint64_t khz;
		uint64_t ns;
	} cpus[FTRACE_CPUS_MAX];
	unsigned int cpu_count;
	uint64_t histories;
};

void policies_set(struct policies *policies, struct clock_table *table,
		  const struct ftrace_line *line);

/* At the trace's end: leaves a clock for each policy, named for its first CPU. */
void policies_merge(struct policies *policies);

#endif
