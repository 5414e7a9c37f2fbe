/* SPDX-License-Identifier: GPL-2.0-only */
/* What the events of a trace do to the table of clocks. */
#ifndef SOCSTAT_BACKEND_TRACE_CLOCKS_H
#define SOCSTAT_BACKEND_TRACE_CLOCKS_H

#include "backend/clock_table.h"
#include "backend/trace/ftrace.h"
#include "subjects/clock/clock.h"

/*
 * A policy's capped and floored time, from a trace. A trace doesn't give the top
 * rate, so that is the highest limit or rate that the policy has shown so far.
 * When it rises, all the earlier time turns out to have been capped. The floor
 * and the lowest rate work in the same way.
 */

/* The limit or the floor. */
struct traced_bound {
	uint64_t rate; /* the bound now */
	uint64_t extreme; /* the top rate, or the lowest; 0 before any is seen */
	uint64_t bounded_ns, at_bound_ns; /* while @rate was not at @extreme */
	uint64_t at_any_bound_ns; /* whether it was or not */
};

/* Starts zeroed. */
struct traced_limits {
	bool seen; /* there has been an event */
	bool known; /* and none can have been lost since */
	uint64_t charged_ns; /* the clock's total time at the last charge */
	uint64_t known_ns;
	struct traced_bound limit, floor;
};

/* Call this before the rate or the limits change. @clock may be NULL. */
void limits_charge(struct traced_limits *limits, struct clock_entry *clock, uint64_t now);

void limits_see_rate(struct traced_limits *limits, uint64_t rate);
void limits_set(struct traced_limits *limits, uint64_t floor, uint64_t limit);

void limits_fill(const struct traced_limits *limits, struct clock *clock);

/*
 * A trace has an event for each CPU, and doesn't say which share a policy.
 * So each CPU gets a clock of its own, and at the end the CPUs that always
 * changed together are merged into one policy.
 */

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

/*
 * Infers which clocks are below a mux, because a trace doesn't show the clock
 * tree. When a clock changes its rate, the kernel reports that clock and then
 * each of its descendants, at once and in the same task. Such a run of events
 * is called a burst here. When a mux gets a new parent, the clocks that came
 * after it in its last burst no longer have a known rate.
 */

#define SLOT_LIST_MAX 64

/* Clocks, by their slots in the clock table. */
struct slot_list {
	uint16_t slots[SLOT_LIST_MAX];
	uint8_t count;
	bool overflowed;
};

struct descendants {
	struct slot_list *of_clock; /* indexed by slot */
	struct slot_list burst; /* the clocks of the current burst */
	uint64_t pid, ns; /* of the burst's last event */
	/* The mux that just got a new parent. Its rate event may come next. */
	const struct clock_entry *reparented;
	uint64_t reparents_without_rate;
};

void descendants_init(struct descendants *descendants, const struct clock_table *table);
void descendants_free(struct descendants *descendants);

/* Each applies one clk event to @table. */
void descendants_set_rate(struct descendants *descendants, struct clock_table *table,
			  const struct ftrace_line *line);
void descendants_set_parent(struct descendants *descendants, struct clock_table *table,
			    const struct ftrace_line *line);

#endif
