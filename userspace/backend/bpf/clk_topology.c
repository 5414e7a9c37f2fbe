// SPDX-License-Identifier: GPL-2.0-only
#include <stdlib.h>

#include "backend/bpf/events.h"
#include "socstat/clk_topology.h"

#define RECENT_BITS 9

/* There is one for each slot of the clock table. */
struct clk_topology {
	uint64_t core; /* 0 for a clock of another class */
	struct socstat_clk_topology place;
	uint32_t depth; /* as in its last event */
	/* A false match of these can only turn a known rate into an unknown one. */
	uint32_t ancestors[RATE_ANCESTORS_MAX];
};

struct clk_topologies {
	/* By a hash of the address. */
	struct clock_entry *recent[1 << RECENT_BITS];
	struct clk_topology by_slot[];
};

struct clk_topologies *clk_topology_new(const struct clock_table *table)
{
	return allocated(calloc(1, sizeof(struct clk_topologies) +
					   table->limit * sizeof(struct clk_topology)));
}

void clk_topology_forget(struct clk_topologies *all, const struct clock_table *table)
{
	for (size_t i = 0; i < table->count; i++)
		socstat_topology_forget_mux(&all->by_slot[i].place);
}

static bool may_be_below(const struct clk_topology *clk, uint64_t core)
{
	bool below = clk->depth > RATE_ANCESTORS_MAX;

	for (uint32_t i = 0; !below && i < clk->depth; i++)
		below = clk->ancestors[i] == (uint32_t)core;
	return below;
}

static void set_descendants_unknown(struct clk_topology *topologies, struct clock_table *table,
				    uint64_t core, uint64_t now)
{
	for (size_t i = 0; i < table->count; i++) {
		if (!may_be_below(&topologies[i], core))
			continue;
		socstat_topology_ancestor_moved(&topologies[i].place);
		clock_entry_set_rate(&table->clocks[i], now, SOCSTAT_RATE_UNKNOWN);
	}
}

/* A new clk has this address, so any old clk there was unregistered. */
static void stop_old_owner(struct clk_topology *topologies, struct clock_table *table,
			   uint64_t core, uint64_t now)
{
	for (size_t i = 0; i < table->count; i++) {
		if (topologies[i].core != core)
			continue;
		topologies[i] = (struct clk_topology){ 0 };
		clock_entry_set_rate(&table->clocks[i], now, SOCSTAT_RATE_UNKNOWN);
	}
}

/* Finding the clock by its address is quicker than by its name. */
static struct clock_entry *get_clock(struct clk_topologies *all, struct clock_table *table,
				     const struct clk_event *event)
{
	struct clock_entry **recent =
		&all->recent[(uint32_t)event->core * 0x9e3779b9U >> (32 - RECENT_BITS)];

	if (!*recent || strcmp((*recent)->name, event->named.name) != 0)
		*recent = clock_table_get(table, SOCSTAT_CLK, event->named.name,
					  event->named.head.ns);
	return *recent;
}

struct clock_entry *clk_topology_take(struct clk_topologies *all, struct clock_table *table,
				      const struct clk_event *event)
{
	const struct rate_event *head = &event->named.head;
	struct clk_topology *topologies = all->by_slot;
	uint64_t rate = head->value;
	struct clock_entry *clock;
	struct clk_topology *own;

	if (head->kind == EVENT_CLK_PARENT)
		set_descendants_unknown(topologies, table, event->core, head->ns);
	clock = get_clock(all, table, event);
	/* A clock that is excluded, or finds no room, still takes the address. */
	if (!clock || topologies[clock->slot].core != event->core)
		stop_old_owner(topologies, table, event->core, head->ns);
	if (!clock)
		return NULL;
	own = &topologies[clock->slot];
	if (own->core != event->core)
		*own = (struct clk_topology){ .core = event->core };

	if (head->kind == EVENT_CLK_PARENT)
		rate = socstat_topology_set_parent(&own->place, rate, event->parent,
						   event->parent_rate);
	else
		socstat_topology_set_rate(&own->place, rate, event->parent, event->parent_rate);
	own->depth = event->depth;
	if (event->depth <= RATE_ANCESTORS_MAX)
		for (uint32_t i = 0; i < event->depth; i++)
			own->ancestors[i] = event->ancestors[i];
	clock_entry_set_rate(clock, head->ns, rate);
	return clock;
}
