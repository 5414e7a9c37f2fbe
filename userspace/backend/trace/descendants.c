// SPDX-License-Identifier: GPL-2.0-only
#include <stdlib.h>

#include "backend/trace/clocks.h"

/* A longer wait between two events starts a new burst. */
#define BURST_GAP_NS 1000000

void descendants_init(struct descendants *descendants, const struct clock_table *table)
{
	*descendants = (struct descendants){
		.of_clock = allocated(calloc(table->limit, sizeof(struct slot_list))),
	};
}

void descendants_free(struct descendants *descendants)
{
	free(descendants->of_clock);
}

static bool includes(const struct slot_list *list, size_t slot)
{
	for (size_t i = 0; i < list->count; i++)
		if (list->slots[i] == slot)
			return true;
	return false;
}

static void append(struct slot_list *list, size_t slot)
{
	if (list->count < SLOT_LIST_MAX)
		list->slots[list->count++] = (uint16_t)slot;
	else
		list->overflowed = true;
}

void descendants_set_rate(struct descendants *descendants, struct clock_table *table,
			  const struct ftrace_line *line)
{
	struct clock_entry *clock = clock_table_get(table, SOCSTAT_CLK, line->name, line->ns);
	struct slot_list *burst = &descendants->burst;

	if (line->pid != descendants->pid || line->ns - descendants->ns > BURST_GAP_NS ||
	    (clock && includes(burst, clock->slot)))
		*burst = (struct slot_list){ 0 };
	descendants->pid = line->pid;
	descendants->ns = line->ns;
	if (!clock)
		return;

	clock_entry_set_rate(clock, line->ns, line->value);
	if (descendants->reparented == clock)
		descendants->reparents_without_rate--;
	descendants->reparented = NULL;

	for (size_t i = 0; i < burst->count; i++)
		append(&descendants->of_clock[burst->slots[i]], clock->slot);
	append(burst, clock->slot);
	/* If the burst no longer fits, its later clocks are not recorded. */
	descendants->of_clock[clock->slot] = (struct slot_list){ .overflowed = burst->overflowed };
}

void descendants_set_parent(struct descendants *descendants, struct clock_table *table,
			    const struct ftrace_line *line)
{
	struct clock_entry *mux = clock_table_get(table, SOCSTAT_CLK, line->name, line->ns);
	const struct slot_list *below;

	descendants->burst = (struct slot_list){ 0 };
	descendants->reparented = mux;
	descendants->reparents_without_rate++;
	if (!mux)
		return;

	below = &descendants->of_clock[mux->slot];
	clock_entry_set_rate(mux, line->ns, SOCSTAT_RATE_UNKNOWN);
	for (size_t i = 0; i < below->count; i++)
		clock_entry_set_rate(&table->clocks[below->slots[i]], line->ns,
				     SOCSTAT_RATE_UNKNOWN);
	if (below->overflowed)
		clock_table_set_unknown(table, SOCSTAT_CLK, line->ns);
}
