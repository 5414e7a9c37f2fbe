/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Arithmetic on the totals of two readings of one tree of objects. Every window uses
 * it, so there is one rule for an object's life:
 *
 * - One that is in both readings grew by the difference, even if its name has changed.
 * - One that was born between them grew by all that it has. So did one that restarted.
 * - One that has ended grew by nothing that a reading saw.
 * - Where the readings don't tell which of those it is, its growth is not known.
 */
#ifndef SOCSTAT_SCHEMA_TOTALS_H
#define SOCSTAT_SCHEMA_TOTALS_H

#include "schema/kind.h"

/* Two readings of one boot. The times are by the boot clock. */
struct span {
	uint64_t start_ns;
	uint64_t awake_ns; /* between them */
	uint64_t session_ns; /* when the later one's session began */
	bool same_session;
	/* What is known of the earlier one: */
	bool has_context; /* the reader added its own objects to it */
	bool has_everything; /* it lacks no object that had begun */
	bool is_withheld; /* it did not see the restricted totals */
	bool is_carried; /* it has those all the same, as far as they were counted */

	bool precedes_session; /* a result: some growth is from before @session_ns */
};

/*
 * Reduces each total in and below @growth, which is a copy of @now, to what it grew by since
 * @before. That is NULL if @span starts at boot.
 */
void totals_subtract(const struct kind *kind, void *growth, const void *now, const void *before,
		     struct span *span);

/*
 * Gives @now the totals that it could not see and @before has, so that their return is not
 * taken for growth. If restricted totals are @withheld, their objects may not have ended.
 */
void totals_carry(struct pool *pool, const struct kind *kind, void *now, const void *before,
		  bool withheld);

/*
 * Adds the totals in and below @step to @sum, which takes its other values too. Each
 * object's totals then count from @start_ns. Returns how many objects found no room.
 */
size_t totals_add(struct pool *pool, const struct kind *kind, void *sum, const void *step,
		  uint64_t start_ns);

#endif
