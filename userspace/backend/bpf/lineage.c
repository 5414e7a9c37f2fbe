// SPDX-License-Identifier: GPL-2.0-only
#include "backend/bpf/lineage.h"

#include <stdlib.h>

#define STRAIGHT_MAX 3

/* An array of these, by slot, is the whole. */
struct lineage {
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

struct lineage *lineage_new(const struct tally *tally)
{
	return allocated(calloc(tally->limit, sizeof(struct lineage)));
}

void lineage_forget(struct lineage *lineage, const struct tally *tally)
{
	for (size_t i = 0; i < tally->count; i++)
		memset(&lineage[i].mux, 0, sizeof(lineage[i].mux));
}

static bool descends_from(const struct lineage *own, uint64_t core)
{
	if (own->depth > RATE_ANCESTORS_MAX)
		return true;
	for (size_t i = 0; i < own->depth; i++)
		if (own->ancestors[i] == (uint32_t)core)
			return true;
	return false;
}

static void lose_descendants(struct lineage *lineage, struct tally *tally,
			     uint64_t core, uint64_t now)
{
	for (size_t i = 0; i < tally->count; i++) {
		if (!descends_from(&lineage[i], core))
			continue;
		lineage[i].mux.parent = 0;
		tally_set(&tally->clocks[i], now, SOCSTAT_RATE_UNKNOWN);
	}
}

/* The address has a new owner, so any old one is gone. */
static void stop_old_owner(struct lineage *lineage, struct tally *tally,
			   uint64_t core, uint64_t now)
{
	for (size_t i = 0; i < tally->count; i++) {
		if (lineage[i].core != core)
			continue;
		lineage[i] = (struct lineage){ 0 };
		tally_set(&tally->clocks[i], now, SOCSTAT_RATE_UNKNOWN);
	}
}

static bool is_straight(const struct lineage *own, uint64_t parent)
{
	for (size_t i = 0; parent && i < STRAIGHT_MAX; i++)
		if (own->mux.straight[i] == parent)
			return true;
	return false;
}

/* A mux may divide one input and not another, so its parent's rate isn't proof. */
static uint64_t rate_after_switch(struct lineage *own,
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

struct tally_clock *lineage_take(struct lineage *lineage, struct tally *tally,
				 const struct clk_event *event)
{
	const struct rate_event *head = &event->named.head;
	uint64_t rate = head->value;
	struct tally_clock *clock;
	struct lineage *own;

	if (head->kind == EVENT_CLK_PARENT)
		lose_descendants(lineage, tally, event->core, head->ns);
	clock = tally_get(tally, TALLY_CLK, event->named.name, head->ns);
	/* A clock that is excluded, or finds no room, still takes the address. */
	if (!clock || lineage[clock->slot].core != event->core)
		stop_old_owner(lineage, tally, event->core, head->ns);
	if (!clock)
		return NULL;
	own = &lineage[clock->slot];
	if (own->core != event->core)
		*own = (struct lineage){ .core = event->core };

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
	tally_set(clock, head->ns, rate);
	return clock;
}
