/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Infers which clocks are below a mux, because a trace doesn't show the clock
 * tree. When a clock changes its rate, the kernel reports that clock and then
 * each of its descendants, at once and in the same task. Such a run of events
 * is called a burst here. When a mux gets a new parent, the clocks that came
 * after it in its last burst no longer have a known rate.
 */
#ifndef SOCSTAT_TRACE_DESCENDANTS_H
#define SOCSTAT_TRACE_DESCENDANTS_H

#include "backend/clock_table.h"
#include "backend/trace/ftrace.h"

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
