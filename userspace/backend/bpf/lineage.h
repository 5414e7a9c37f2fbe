/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Where each clk clock was last seen in the tree, so that a reparenting stops
 * the rates below it. The rules are those of kmod/clock/clk.c.
 */
#ifndef SOCSTAT_BPF_LINEAGE_H
#define SOCSTAT_BPF_LINEAGE_H

#include "rate_event.h"
#include "backend/tally.h"

struct lineage;

/* free() ends it. */
struct lineage *lineage_new(const struct tally *tally);

/* Takes either kind of clk event, and returns its clock, or NULL. */
struct tally_clock *lineage_take(struct lineage *lineage, struct tally *tally,
				 const struct clk_event *event);

/* After lost events, what was learned of the muxes may no longer hold. */
void lineage_forget(struct lineage *lineage, const struct tally *tally);

#endif
