// SPDX-License-Identifier: GPL-2.0-only
#include "backend/trace/cascades.h"

#include <stdlib.h>

/* A longer wait between two events starts a new cascade. */
#define CASCADE_GAP_NS 1000000

void cascades_init(struct cascades *cascades, const struct clock_table *table)
{
	*cascades = (struct cascades){
		.followers =
			allocated(calloc(table->limit, sizeof(struct cascade))),
	};
}

void cascades_free(struct cascades *cascades)
{
	free(cascades->followers);
}

static bool includes(const struct cascade *cascade, size_t slot)
{
	for (size_t i = 0; i < cascade->count; i++)
		if (cascade->slots[i] == slot)
			return true;
	return false;
}

static void append(struct cascade *cascade, size_t slot)
{
	if (cascade->count < CASCADE_MAX)
		cascade->slots[cascade->count++] = (uint16_t)slot;
	else
		cascade->overflowed = true;
}

void cascades_set_rate(struct cascades *cascades, struct clock_table *table,
		       const struct ftrace_line *line)
{
	struct clock_entry *clock =
		clock_table_get(table, SOCSTAT_CLK, line->name, line->ns);
	struct cascade *current = &cascades->current;

	if (line->pid != cascades->pid ||
	    line->ns - cascades->ns > CASCADE_GAP_NS ||
	    (clock && includes(current, clock->slot)))
		*current = (struct cascade){ 0 };
	cascades->pid = line->pid;
	cascades->ns = line->ns;
	if (!clock)
		return;

	clock_entry_set_rate(clock, line->ns, line->value);
	if (cascades->switching == clock)
		cascades->bare_switches--;
	cascades->switching = NULL;

	for (size_t i = 0; i < current->count; i++)
		append(&cascades->followers[current->slots[i]], clock->slot);
	append(current, clock->slot);
	/* Too late in a long cascade to learn what follows it. */
	cascades->followers[clock->slot] =
		(struct cascade){ .overflowed = current->overflowed };
}

void cascades_set_parent(struct cascades *cascades, struct clock_table *table,
			 const struct ftrace_line *line)
{
	struct clock_entry *mux =
		clock_table_get(table, SOCSTAT_CLK, line->name, line->ns);
	const struct cascade *followers;

	cascades->current = (struct cascade){ 0 };
	cascades->switching = mux;
	cascades->bare_switches++;
	if (!mux)
		return;

	followers = &cascades->followers[mux->slot];
	clock_entry_set_rate(mux, line->ns, SOCSTAT_RATE_UNKNOWN);
	for (size_t i = 0; i < followers->count; i++)
		clock_entry_set_rate(&table->clocks[followers->slots[i]],
				     line->ns, SOCSTAT_RATE_UNKNOWN);
	if (followers->overflowed)
		clock_table_set_unknown(table, SOCSTAT_CLK, line->ns);
}
