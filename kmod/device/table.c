// SPDX-License-Identifier: GPL-2.0-only
#include <linux/hashtable.h>
#include <linux/vmalloc.h>

#include "device/table.h"

#define HOLDERS_MAX 8

struct socstat_device_table socstat_devices = {
	.lock = __RAW_SPIN_LOCK_UNLOCKED(socstat_devices.lock),
	.holders = {
		.name_size = SOCSTAT_DEVICE_NAME_SIZE,
		.rows_max = HOLDERS_MAX,
		.negligible = NSEC_PER_SEC,
	},
};

static struct socstat_device_table *const table = &socstat_devices;
static unsigned int table_size;
static DEFINE_HASHTABLE(by_address, 8);
static HLIST_HEAD(free_entries);

int socstat_device_table_init(unsigned int size)
{
	int err;

	table_size = size;
	table->entries = vzalloc(array_size(size, sizeof(*table->entries)));
	if (!table->entries)
		return -ENOMEM;
	/* Most devices have no holder. */
	err = socstat_tally_pool_init(&table->holders, size + HOLDERS_MAX);
	if (err)
		vfree(table->entries);
	return err;
}

void socstat_device_table_exit(void)
{
	socstat_tally_pool_exit(&table->holders);
	vfree(table->entries);
}

struct socstat_device *socstat_device_find(const struct device *dev)
{
	struct socstat_device *entry;

	hash_for_each_possible(by_address, entry, node, (unsigned long)dev)
		if (entry->dev == dev)
			return entry;
	return NULL;
}

void socstat_device_unlink(struct socstat_device *entry)
{
	hash_del(&entry->node);
	entry->walk = table->walk - 1;
}

void socstat_device_free(struct socstat_device *entry)
{
	socstat_tally_clear(&table->holders, &entry->holders);
	raw_spin_lock_irq(&table->lock);
	memset(entry, 0, sizeof(*entry));
	hlist_add_head(&entry->node, &free_entries);
	raw_spin_unlock_irq(&table->lock);
}

static struct socstat_device *take_entry(void)
{
	struct socstat_device *entry;

	if (!hlist_empty(&free_entries)) {
		entry = hlist_entry(free_entries.first, struct socstat_device, node);
		hlist_del(&entry->node);
		return entry;
	}
	if (table->used == table_size)
		return NULL;
	WRITE_ONCE(table->used, table->used + 1);
	return &table->entries[table->used - 1];
}

static struct socstat_device *add(struct device *dev)
{
	struct socstat_device *entry = take_entry();

	if (!entry) {
		table->has_all = false;
		return NULL;
	}
	entry->dev = dev;
	strscpy(entry->name, dev_name(dev), SOCSTAT_DEVICE_NAME_MAX + 1);
	entry->name_length = strlen(entry->name);
	if (dev->bus || dev->class)
		strscpy(entry->subsystem, dev->bus ? dev->bus->name : dev->class->name,
			sizeof(entry->subsystem));
	entry->is_new = true;
	entry->walk = table->walk;
	/* If the last walk would have seen it, all of its time is from since then. */
	entry->is_paused = !table->has_all;
	/* If it has only just been forbidden, the time before that was not for "control". */
	entry->is_forbidden = !dev->power.runtime_auto && pm_runtime_active(dev);
	hash_add(by_address, &entry->node, (unsigned long)dev);
	return entry;
}

static bool is_entry_of(const struct socstat_device *entry, const struct device *dev)
{
	const char *name = dev_name(dev);

	return socstat_booked_ns(dev) >= entry->booked_ns &&
	       !strncmp(entry->name, name, entry->name_length) &&
	       (!name[entry->name_length] || entry->name_length == SOCSTAT_DEVICE_NAME_MAX);
}

/* The PM core's own calls, for a child or a consumer. */
static const char *const dependents[] = {
	"rpm_resume", "rpm_callback", "__rpm_callback", "rpm_get_suppliers",
	"pm_runtime_get_suppliers", "__pm_runtime_set_status", "device_link_add", NULL
};

static const char *const wrappers[] = {
	"__pm_runtime_resume", "pm_runtime_get_sync", "pm_runtime_resume_and_get",
	"pm_runtime_get_active", "pm_runtime_barrier", NULL
};

void socstat_taker_resolve(struct socstat_taker *taker)
{
	struct socstat_symbol caller;

	if (!taker->is_pending ||
	    !socstat_stack_caller(&caller, &taker->stack, "rpm_resume", wrappers))
		return;
	taker->is_pending = false;
	if (socstat_symbol_is(&caller, dependents)) {
		taker->sort = SOCSTAT_HOLDER_UNKNOWN;
	} else if (taker->sort != SOCSTAT_HOLDER_PROGRAM && *caller.function) {
		taker->sort = *caller.module ? SOCSTAT_HOLDER_MODULE : SOCSTAT_HOLDER_FUNCTION;
		strscpy(taker->name, *caller.module ? caller.module : caller.function,
			sizeof(taker->name));
	}
}

void socstat_device_add_holder(struct socstat_device *entry, const char *name,
			       enum socstat_holder_sort sort, u64 ns)
{
	socstat_tally_add(&table->holders, &entry->holders, name, sort, ns);
}

/* A program can give itself any name, and must not pass for one of ours. */
static void charge_holder(struct socstat_device *entry, u64 ns)
{
	struct socstat_taker *taker = &entry->taker;

	socstat_taker_resolve(taker);
	if (entry->is_forbidden)
		socstat_device_add_holder(entry, "control", SOCSTAT_HOLDER_CONTROL, ns);
	else if (taker->sort == SOCSTAT_HOLDER_UNKNOWN || taker->is_pending)
		entry->unclaimed_ns += ns;
	else if (!strcmp(taker->name, "control") || !strcmp(taker->name, "unknown"))
		socstat_device_add_holder(entry, SOCSTAT_TALLY_OTHER, taker->sort, ns);
	else
		socstat_device_add_holder(entry, taker->name, taker->sort, ns);
}

/* Raises @mark to @total, and returns by how much. The clock behind it may step back a little. */
static u64 advance(u64 *mark, u64 total)
{
	u64 growth = total > *mark ? total - *mark : 0;

	*mark += growth;
	return growth;
}

static void charge(struct socstat_device *entry, struct device *dev, u64 now)
{
	const struct dev_pm_info *power = &dev->power;
	bool is_suspended = pm_runtime_status_suspended(dev);
	u64 open_ns = 0, active_ns, suspended_ns;

	/* The PM core books time at each change of state. */
	if (pm_runtime_enabled(dev) && now > power->accounting_timestamp)
		open_ns = now - power->accounting_timestamp;
	active_ns = advance(&entry->kernel_active_ns,
			    power->active_time + (is_suspended ? 0 : open_ns));
	suspended_ns = advance(&entry->kernel_suspended_ns,
			       power->suspended_time + (is_suspended ? open_ns : 0));
	entry->booked_ns = socstat_booked_ns(dev);

	if (entry->is_paused) {
		entry->is_paused = false;
		entry->taker = (struct socstat_taker){};
	} else {
		entry->active_ns += active_ns;
		entry->suspended_ns += suspended_ns;
		entry->unwalked_ns += active_ns;
		if (active_ns)
			charge_holder(entry, active_ns);
	}
	entry->is_active = !is_suspended;
	entry->is_forbidden = !power->runtime_auto;
}

struct socstat_device *socstat_device_update(struct device *dev, u64 now)
{
	struct socstat_device *entry = socstat_device_find(dev);

	lockdep_assert_held(&table->lock);

	if (entry && !is_entry_of(entry, dev)) {
		socstat_device_unlink(entry);
		entry = NULL;
	}
	if (!entry)
		entry = add(dev);
	if (entry)
		charge(entry, dev, now);
	return entry;
}
