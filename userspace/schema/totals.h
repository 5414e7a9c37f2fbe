/* SPDX-License-Identifier: GPL-2.0-only */
/* Arithmetic on the totals of two readings of the same tree of objects. */
#ifndef SOCSTAT_SCHEMA_TOTALS_H
#define SOCSTAT_SCHEMA_TOTALS_H

#include "schema/kind.h"

/*
 * Reduces each total in and below @now to what it grew by since @before, which
 * was read at the boot time @start_ns. Where that is not known, the total
 * becomes unknown.
 */
void totals_subtract(const struct kind *kind, void *now, const void *before, uint64_t start_ns);

/*
 * Gives @now each total that is missing from it, or is greater in @before.
 * A missing object of a transient kind is restored only with @transient_too.
 */
void totals_carry(struct pool *pool, const struct kind *kind, void *now, const void *before,
		  bool transient_too);

/*
 * Adds the totals in and below @step to @sum, which takes its other values too. Each
 * object's totals then count from @start_ns. Returns how many objects found no room.
 */
size_t totals_add(struct pool *pool, const struct kind *kind, void *sum, const void *step,
		  uint64_t start_ns);

#endif
