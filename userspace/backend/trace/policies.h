/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * A trace has an event for each CPU, and doesn't say which share a policy.
 * So each CPU gets a clock of its own, and at the end the CPUs that always
 * changed together are merged into one policy.
 */
#ifndef SOCSTAT_TRACE_POLICIES_H
#define SOCSTAT_TRACE_POLICIES_H

#include "backend/trace/ftrace.h"
#include "backend/trace/limits.h"

/* Starts zeroed. */
struct policies {
	struct traced_cpu {
		struct clock_entry *clock;
		/* Equal for CPUs that have always changed together; 0 before any event. */
		uint64_t group;
		uint64_t previous_group; /* before its last event */
		uint64_t khz;
		uint64_t ns;
		uint64_t marked_khz; /* from a marker that came before any event, or 0 */
		struct traced_limits limits; /* only one CPU of a policy gets these */
	} cpus[FTRACE_CPUS_MAX];
	unsigned int cpu_count;
	uint64_t last_group;
};

/* Takes any of the three kinds of line that are about a CPU. */
void policies_take(struct policies *policies, struct clock_table *table,
		   const struct ftrace_line *line);

/* From @now no limit is known, because events were lost. */
void policies_forget_limits(struct policies *policies, uint64_t now);

/* At the trace's end: leaves a clock for each policy, named for its first CPU. */
void policies_merge(struct policies *policies, uint64_t now);

/* After that, and once @model has the clocks: adds their limits. */
void policies_fill_limits(const struct policies *policies, struct model *model);

#endif
