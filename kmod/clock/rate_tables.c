// SPDX-License-Identifier: GPL-2.0-only
#include <linux/atomic.h>
#include <linux/slab.h>

#include "clock/rate_tables.h"

/* So many clocks can gain two rates in a row, before a worker has had its turn. */
#define SPARES 24

/* A cache of their own, since kmalloc() would round a table up to 2 KiB. */
static struct kmem_cache *cache;
static struct socstat_rate_table *spares[SPARES];

struct socstat_rate_table *socstat_rate_table_alloc(void)
{
	return kmem_cache_zalloc(cache, GFP_KERNEL);
}

void socstat_rate_table_free(struct socstat_rate_table *table)
{
	if (table)
		kmem_cache_free(cache, table);
}

struct socstat_rate_table *socstat_rate_table_take_spare(void)
{
	struct socstat_rate_table *table = NULL;
	unsigned int i;

	for (i = 0; !table && i < SPARES; i++)
		if (READ_ONCE(spares[i]))
			table = xchg(&spares[i], NULL);
	return table;
}

void socstat_rate_tables_refill(void)
{
	unsigned int i;

	for (i = 0; i < SPARES; i++)
		if (!READ_ONCE(spares[i]))
			/* Pairs with the xchg() above, so that a probe sees the zeros. */
			smp_store_release(&spares[i], socstat_rate_table_alloc());
}

int socstat_rate_tables_init(void)
{
	cache = KMEM_CACHE(socstat_rate_table, 0);
	if (!cache)
		return -ENOMEM;
	socstat_rate_tables_refill();
	return 0;
}

void socstat_rate_tables_exit(void)
{
	unsigned int i;

	for (i = 0; i < SPARES; i++)
		socstat_rate_table_free(spares[i]);
	kmem_cache_destroy(cache);
}
