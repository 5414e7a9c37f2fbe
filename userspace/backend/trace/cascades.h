/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * A trace doesn't show the clock tree. But a change of rate cascades: its event
 * is followed at once, in the same task, by one for each clock below. So the
 * clocks that followed a mux's last change are those that a new parent upsets.
 */
#ifndef SOCSTAT_RESIDENCY_CASCADES_H
#define SOCSTAT_RESIDENCY_CASCADES_H

#include "backend/trace/ftrace.h"
#include "backend/clock_table.h"

/* The most clocks that are kept in mind for one change. */
#define CASCADE_MAX 64

struct cascade {
	uint16_t slots[CASCADE_MAX];
	uint8_t count;
	bool overflowed;
};

struct cascades {
	struct cascade *followers; /* by slot */
	struct cascade current;
	uint64_t pid, ns; /* of its last event */
	/* Given a new parent, and perhaps about to report its new rate. */
	const struct clock_entry *switching;
	uint64_t bare_switches; /* those that no rate came with */
};

void cascades_init(struct cascades *cascades, const struct clock_table *table);
void cascades_free(struct cascades *cascades);

void cascades_set_rate(struct cascades *cascades, struct clock_table *table,
		       const struct ftrace_line *line);
void cascades_set_parent(struct cascades *cascades, struct clock_table *table,
			 const struct ftrace_line *line);

#endif
