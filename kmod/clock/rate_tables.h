/* SPDX-License-Identifier: GPL-2.0-only */
/* Memory for the rates of a clock that has more than a few. */
#ifndef SOCSTAT_CLOCK_RATE_TABLES_H
#define SOCSTAT_CLOCK_RATE_TABLES_H

#include <linux/types.h>

#include "clock/activity.h"

struct socstat_clock_table {
	struct socstat_rate_table rates;
	struct socstat_active_time active[SOCSTAT_BUCKETS];
};

int socstat_rate_tables_init(void);
void socstat_rate_tables_exit(void);

/* Returns a zeroed table, or NULL. */
struct socstat_clock_table *socstat_rate_table_alloc(gfp_t flags);

/* Accepts NULL. */
void socstat_rate_table_free(struct socstat_clock_table *table);

/* For a probe, which can't allocate. Takes no lock. Returns NULL if no spare is left. */
struct socstat_clock_table *socstat_rate_table_take_spare(void);

#endif
