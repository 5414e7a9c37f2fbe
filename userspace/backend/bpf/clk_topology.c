// SPDX-License-Identifier: GPL-2.0-only
#include "backend/bpf/clk_topology.h"

#include <stdlib.h>

#define STRAIGHT_MAX 3

/* An array of these, by slot, is the whole. */
struct clk_topology {
	uint64_t core; /* 0 for a clock of another source */
	bool switches; /* it has been given another parent at least once */
	uint32_t depth;
	uint32_t ancestors[RATE_ANCESTORS_MAX];
	struct {
		uint64_t parent; /* 0 once @parent_rate is in doubt */
		uint64_t parent_rate;
		/* Parents whose rate it was seen to pass on unchanged. */
		uint64_t straight[STRAIGHT_MAX];
	} mux;
};

struct clk_topology *clk_topology_new(const struct clock_table *table)
{
	return allocated(calloc(table->limit, sizeof(struct clk_topology)));
}

void clk_topology_forget(struct clk_topology *topologies,
			 const struct clock_table *table)
{
	for (size_t i = 0; i < table->count; i++)
		memset(&topologies[i].mux, 0, sizeof(topologies[i].mux));
}

static bool descends_from(const struct clk_topology *own, uint64_t core)
{
	if (own->depth > RATE_ANCESTORS_MAX)
		return true;
	for (size_t i = 0; i < own->depth; i++)
		if (own->ancestors[i] == (uint32_t)core)
			return true;
	return false;
}

static void lose_descendants(struct clk_topology *topologies,
			     struct clock_table *table, uint64_t core,
			     uint64_t now)
{
	for (size_t i = 0; i < table->count; i++) {
		if (!descends_from(&topologies[i], core))
			continue;
		topologies[i].mux.parent = 0;
		clock_entry_set_rate(&table->clocks[i], now,
				     SOCSTAT_RATE_UNKNOWN);
	}
}

/* The address has a new owner, so any old one is gone. */
static void stop_old_owner(struct clk_topology *topologies,
			   struct clock_table *table, uint64_t core,
			   uint64_t now)
{
	for (size_t i = 0; i < table->count; i++) {
		if (topologies[i].core != core)
			continue;
		topologies[i] = (struct clk_topology){ 0 };
		clock_entry_set_rate(&table->clocks[i], now,
				     SOCSTAT_RATE_UNKNOWN);
	}
}

static bool is_straight(const struct clk_topology *own, uint64_t parent)
{
	for (size_t i = 0; parent && i < STRAIGHT_MAX; i++)
		if (own->mux.straight[i] == parent)
			return true;
	return false;
}

/* A mux may divide one input and not another, so its parent's rate isn't proof. */
static uint64_t rate_after_switch(struct clk_topology *own,
				  const struct clk_event *event)
{
	const uint64_t old_rate = event->named.head.value;
	uint64_t *straight = own->mux.straight;

	if (own->mux.parent && old_rate && old_rate == own->mux.parent_rate &&
	    !is_straight(own, own->mux.parent)) {
		memmove(straight + 1, straight,
			(STRAIGHT_MAX - 1) * sizeof(*straight));
		straight[0] = own->mux.parent;
	}
	return is_straight(own, event->parent) ? event->parent_rate :
						 SOCSTAT_RATE_UNKNOWN;
}

struct clock_entry *clk_topology_take(struct clk_topology *topologies,
				      struct clock_table *table,
				      const struct clk_event *event)
{
	const struct rate_event *head = &event->named.head;
	uint64_t rate = head->value;
	struct clock_entry *clock;
	struct clk_topology *own;

	if (head->kind == EVENT_CLK_PARENT)
		lose_descendants(topologies, table, event->core, head->ns);
	clock = clock_table_get(table, SOCSTAT_CLK, event->named.name,
				head->ns);
	/* A clock that is excluded, or finds no room, still takes the address. */
	if (!clock || topologies[clock->slot].core != event->core)
		stop_old_owner(topologies, table, event->core, head->ns);
	if (!clock)
		return NULL;
	own = &topologies[clock->slot];
	if (own->core != event->core)
		*own = (struct clk_topology){ .core = event->core };

	if (head->kind == EVENT_CLK_PARENT) {
		own->switches = true;
		rate = rate_after_switch(own, event);
	} else if (rate != event->parent_rate) {
		/* It has a divider of its own, whose setting may have changed. */
		memset(own->mux.straight, 0, sizeof(own->mux.straight));
	}
	own->mux.parent = own->switches ? event->parent : 0;
	own->mux.parent_rate = event->parent_rate;
	own->depth = event->depth;
	memcpy(own->ancestors, event->ancestors, sizeof(own->ancestors));
	clock_entry_set_rate(clock, head->ns, rate);
	return clock;
}
