// SPDX-License-Identifier: GPL-2.0-only
/*
 * Copies power tables from the kernel's energy model. No event says that a table
 * has appeared, so this looks before each snapshot.
 *
 * The reader multiplies all of a session's time by the table. So a clock keeps its
 * first table: with a later one, its total of energy could fall.
 */
#include <linux/cpu.h>
#include <linux/slab.h>

#include "clock/power.h"
#include "clock/source.h"
#include "clock/sources/cpufreq.h"
#include "clock/sources/devfreq_follower.h"
#include "compat/energy_model.h"

#define HZ_IN_KHZ 1000ULL

static bool saw_abstract, saw_change;

static struct socstat_power_table *copy_table(struct em_perf_domain *domain, unsigned int unit)
{
	unsigned int i, count = domain->nr_perf_states;
	const struct em_perf_state *states;
	struct socstat_power_table *table;

	table = kzalloc(struct_size(table, states, count), GFP_KERNEL);
	if (!table)
		return NULL;
	table->count = count;
	rcu_read_lock();
	states = socstat_em_states(domain);
	for (i = 0; i < count; i++) {
		table->states[i].rate = states[i].frequency * HZ_IN_KHZ;
		table->states[i].microwatts = (u64)states[i].power * unit;
	}
	rcu_read_unlock();
	return table;
}

/* The caller keeps @dev's model from being freed. */
static void take_table(struct socstat_clock *clock, struct device *dev)
{
	struct em_perf_domain *domain = dev ? READ_ONCE(dev->em_pd) : NULL;
	struct socstat_power_table *table, *first;
	unsigned int unit;

	if (!domain)
		return;
	unit = socstat_em_unit(dev, domain);
	if (!unit) {
		WRITE_ONCE(saw_abstract, true);
		return;
	}
	table = copy_table(domain, unit);
	if (!table)
		return;
	first = cmpxchg(&clock->power, NULL, table);
	if (!first)
		return;
	if (first->count != table->count ||
	    memcmp(first->states, table->states, table->count * sizeof(table->states[0])))
		WRITE_ONCE(saw_change, true);
	kfree(table);
}

/* A CPU's model is complete before its policy is followed, and is never freed. */
static void take_tables_of_policies(void)
{
	struct socstat_clock *clock, *previous = NULL;
	unsigned int cpu;

	for_each_possible_cpu(cpu) {
		clock = socstat_cpufreq_clock_of(cpu);
		if (clock && clock != previous)
			take_table(clock, get_cpu_device(cpu));
		previous = clock;
	}
}

/* A device's model has no reference count. Its driver adds and frees it under this lock. */
static void take_table_of_device(struct socstat_clock *clock, struct device *dev)
{
	if (!READ_ONCE(dev->em_pd) || !device_trylock(dev))
		return;
	if (dev->driver)
		take_table(clock, dev);
	device_unlock(dev);
}

static void power_prepare(bool counters)
{
	if (IS_ENABLED(CONFIG_CPU_FREQ))
		take_tables_of_policies();
	if (IS_ENABLED(CONFIG_PM_DEVFREQ))
		socstat_devfreq_for_each(take_table_of_device);
}

static void power_update_status(void)
{
	struct socstat_source *source = &socstat_power_source;
	struct socstat_clock *clock;
	unsigned int tables = 0;

	socstat_for_each_clock(clock)
		tables += !!READ_ONCE(clock->power);
	if (tables)
		socstat_set_status(source, SOCSTAT_WORKING, "power tables: %u%s", tables,
				   READ_ONCE(saw_change) ?
				   "; the kernel has changed one since, so reload socstat" : "");
	else if (READ_ONCE(saw_abstract))
		socstat_set_status(source, SOCSTAT_ABSENT, "its scale is not known to be watts");
	else
		socstat_set_status(source, SOCSTAT_ABSENT, "no policy or device has one");
}

static int power_start(void)
{
	return 0;
}

static void power_stop(void)
{
	struct socstat_clock *clock;

	socstat_for_each_clock(clock)
		kfree(xchg(&clock->power, NULL));
}

struct socstat_source socstat_power_source = {
	.name = "energy-model",
	.start = power_start,
	.stop = power_stop,
	.prepare = power_prepare,
	.update_status = power_update_status,
};
