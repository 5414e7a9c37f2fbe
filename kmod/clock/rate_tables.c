// SPDX-License-Identifier: GPL-2.0-only
#include <linux/atomic.h>
#include <linux/irq_work.h>
#include <linux/slab.h>

#include "clock/rate_tables.h"

/* So many clocks can outgrow their few rates before the next interrupt. */
#define SPARES 16

/* A cache of their own, since kmalloc() would round a table up to 4 KiB. */
static struct kmem_cache *cache;
static struct socstat_clock_table *spares[SPARES];

/*
 * Not a worker, which a caller that sets many rates in a row would keep waiting.
 * This runs as soon as interrupts are on, or under PREEMPT_RT in a thread.
 */
static struct irq_work refill_work;

struct socstat_clock_table *socstat_rate_table_alloc(gfp_t flags)
{
	return kmem_cache_zalloc(cache, flags);
}

void socstat_rate_table_free(struct socstat_clock_table *table)
{
	if (table)
		kmem_cache_free(cache, table);
}

struct socstat_clock_table *socstat_rate_table_take_spare(void)
{
	struct socstat_clock_table *table = NULL;
	unsigned int i;

	for (i = 0; !table && i < SPARES; i++)
		table = xchg(&spares[i], NULL);
	irq_work_queue(&refill_work);
	return table;
}

/* Two CPUs may run this at once. */
static bool refill(gfp_t flags)
{
	struct socstat_clock_table *table;
	unsigned int i;

	for (i = 0; i < SPARES; i++) {
		if (READ_ONCE(spares[i]))
			continue;
		table = socstat_rate_table_alloc(flags);
		if (!table)
			return false;
		if (cmpxchg(&spares[i], NULL, table))
			socstat_rate_table_free(table);
	}
	return true;
}

static void refill_in_interrupt(struct irq_work *work)
{
	refill(GFP_ATOMIC | __GFP_NOWARN);
}

int socstat_rate_tables_init(void)
{
	init_irq_work(&refill_work, refill_in_interrupt);
	cache = KMEM_CACHE(socstat_clock_table, 0);
	if (!cache)
		return -ENOMEM;
	if (refill(GFP_KERNEL))
		return 0;
	socstat_rate_tables_exit();
	return -ENOMEM;
}

void socstat_rate_tables_exit(void)
{
	unsigned int i;

	irq_work_sync(&refill_work);
	for (i = 0; i < SPARES; i++)
		socstat_rate_table_free(spares[i]);
	kmem_cache_destroy(cache);
}
