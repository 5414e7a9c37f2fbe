// SPDX-License-Identifier: GPL-2.0-only
#include <linux/mm.h>
#include <linux/sched.h>
#include <linux/seq_file.h>
#include <linux/slab.h>

#include "clock/inventory/inventory.h"
#include "clock/kinds.h"
#include "clock/power.h"
#include "clock/reading.h"
#include "clock/source.h"
#include "core/object.h"
#include "core/source.h"
#include "socstat/system_fields.h"

/* A field of a rate, an owner or the like is a file of the clock, with a line for each of those. */
static ssize_t emit_rates(const struct socstat_clock_reading *reading,
			  const struct socstat_field *field, char *page)
{
	const struct socstat_rate_reading *rate;
	int length = 0;

	BUILD_BUG_ON(SOCSTAT_RATES * 2 * sizeof("18446744073709551615") >= PAGE_SIZE);
	for (rate = reading->rates; rate < reading->rates + reading->rate_count; rate++) {
		if (!socstat_field_is_known(field, rate))
			return -ENODATA;
		length += sysfs_emit_at(page, length, "%llu %llu\n", rate->rate,
					socstat_field_number(field, rate)->value);
	}
	return length;
}

static ssize_t emit_owners(const struct socstat_clock_reading *reading,
			   const struct socstat_field *field, char *page)
{
	struct socstat_owner_reading row;
	int length = 0;
	u8 owner;

	if (!reading->times_capped.known)
		return -ENODATA;
	for (owner = 0; owner < SOCSTAT_OWNERS; owner++) {
		if (socstat_owner_read(reading, owner, &row) &&
		    socstat_field_number(field, &row)->value)
			length += sysfs_emit_at(page, length, "%s %llu\n", row.name,
						socstat_field_number(field, &row)->value);
	}
	return length;
}

static ssize_t emit_limits(const struct socstat_clock_reading *reading,
			   const struct socstat_field *field, char *page)
{
	struct socstat_limit_reading row;
	unsigned int i;
	int length = 0;

	if (!reading->times_capped.known)
		return -ENODATA;
	for (i = 0; socstat_limit_read(reading, i, &row); i++) {
		if (!socstat_field_is_known(field, &row))
			return -ENODATA;
		length += sysfs_emit_at(page, length, "%llu %llu\n", row.rate,
					socstat_field_number(field, &row)->value);
	}
	return length;
}

static ssize_t emit_governors(const struct socstat_clock_reading *reading,
			      const struct socstat_field *field, char *page)
{
	struct socstat_governor_reading row;
	unsigned int i;
	int length = 0;

	for (i = 0; socstat_governor_read(reading, i, &row); i++)
		length += sysfs_emit_at(page, length, "%s %llu\n", row.name, row.governor_ns.value);
	return length ?: -ENODATA;
}

static ssize_t show_lines(struct socstat_object *object, const struct socstat_field *field,
			  char *page, typeof(emit_rates) *emit)
{
	struct socstat_clock_reading *reading = socstat_object_read(object);
	ssize_t length = reading ? emit(reading, field, page) : -ENOMEM;

	kfree(reading);
	return length;
}

static ssize_t show_rates(struct socstat_object *object, const struct socstat_field *field,
			  char *page)
{
	return show_lines(object, field, page, emit_rates);
}

static ssize_t show_owners(struct socstat_object *object, const struct socstat_field *field,
			   char *page)
{
	return show_lines(object, field, page, emit_owners);
}

static ssize_t show_limits(struct socstat_object *object, const struct socstat_field *field,
			   char *page)
{
	return show_lines(object, field, page, emit_limits);
}

static ssize_t show_governors(struct socstat_object *object, const struct socstat_field *field,
			      char *page)
{
	return show_lines(object, field, page, emit_governors);
}

static u32 traits_of(struct socstat_clock *clock)
{
	bool is_policy = clock->clock_class == SOCSTAT_CPUFREQ;
	u32 traits = 0;

	if (is_policy)
		traits |= SOCSTAT_IF_POLICY;
	if (clock->clock_class == SOCSTAT_DEVFREQ)
		traits |= SOCSTAT_IF_DEVFREQ;
	if (socstat_clock_has_limits(clock))
		traits |= SOCSTAT_IF_LIMITS;
	if (socstat_clock_can_be_active(clock) && READ_ONCE(clock->activity))
		traits |= SOCSTAT_IF_ACTIVITY;
	if (clock->times.bins.span) /* which never changes, and so needs no lock */
		traits |= SOCSTAT_IF_BINS;
	if (socstat_clock_label(clock))
		traits |= is_policy ? SOCSTAT_IF_CPUS : SOCSTAT_IF_LABEL;
	return traits;
}

static bool clock_has_file(void *clock, const struct socstat_field *field)
{
	return !(field->flags & SOCSTAT_FIELD_TRAITS & ~traits_of(clock));
}

static void clock_read(void *data, void *result)
{
	struct socstat_clock_reading *reading = result;
	struct socstat_clock *clock = data;

	if (clock->clock_class == SOCSTAT_CLK)
		socstat_inventory_catch_up();
	socstat_clock_read(clock, reading);
	/* The snapshot leaves these zeros out, but a script needs a number to add. */
	if (!reading->other_ns.value)
		reading->other_cycles = socstat_known(0);
	reading->other_limit_ns.known = reading->times_capped.known;
}

struct power_reading {
	SOCSTAT_POWER_FIELDS(SOCSTAT_FIELD_MEMBER)
};

struct suspend_reading {
	SOCSTAT_SUSPEND_FIELDS(SOCSTAT_FIELD_MEMBER)
};

#define CLOCK(...) SOCSTAT_FIELD(struct socstat_clock_reading, socstat_field_show, __VA_ARGS__)
#define RATE(...) SOCSTAT_FIELD(struct socstat_rate_reading, show_rates, __VA_ARGS__)
#define OWNER(...) SOCSTAT_FIELD(struct socstat_owner_reading, show_owners, __VA_ARGS__)
#define LIMIT(...) SOCSTAT_FIELD(struct socstat_limit_reading, show_limits, __VA_ARGS__)
#define GOVERNOR(...) SOCSTAT_FIELD(struct socstat_governor_reading, show_governors, __VA_ARGS__)

static const struct socstat_field clock_fields[] = { SOCSTAT_CLOCK_FIELDS(CLOCK) };
static const struct socstat_field files_of_lines[] = {
	SOCSTAT_RATE_FIELDS(RATE) SOCSTAT_OWNER_FIELDS(OWNER) SOCSTAT_LIMIT_FIELDS(LIMIT)
	SOCSTAT_GOVERNOR_FIELDS(GOVERNOR)
};

const struct socstat_kind socstat_clock_kind = {
	SOCSTAT_KIND_FIELDS(clock_fields),
	SOCSTAT_KIND_FILES(files_of_lines),
	.reading_size = sizeof(struct socstat_clock_reading),
	.read = clock_read,
	.has_file = clock_has_file,
};

SOCSTAT_DEFINE_WRITER(rate, struct socstat_rate_reading, SOCSTAT_RATE_FIELDS)
SOCSTAT_DEFINE_WRITER(owner, struct socstat_owner_reading, SOCSTAT_OWNER_FIELDS)
SOCSTAT_DEFINE_WRITER(limit, struct socstat_limit_reading, SOCSTAT_LIMIT_FIELDS)
SOCSTAT_DEFINE_WRITER(governor, struct socstat_governor_reading, SOCSTAT_GOVERNOR_FIELDS)
SOCSTAT_DEFINE_WRITER(power, struct power_reading, SOCSTAT_POWER_FIELDS)
SOCSTAT_DEFINE_WRITER(suspend, struct suspend_reading, SOCSTAT_SUSPEND_FIELDS)

static void write_system_totals(struct socstat_writer *writer)
{
	struct suspend_reading suspend = { .suspended_ns = socstat_known(socstat_suspended_ns()) };
	int clock_class;

	write_suspend(writer, &suspend);
	for (clock_class = 0; clock_class < SOCSTAT_CLOCK_CLASSES; clock_class++)
		socstat_write_dropped(writer, socstat_clock_class_name(clock_class),
				      socstat_clocks_dropped(clock_class));
}

static void write_power_table(struct socstat_writer *writer, struct socstat_clock *clock)
{
	/* Pairs with the cmpxchg() in take_table(). */
	const struct socstat_power_table *table = smp_load_acquire(&clock->power);
	struct power_reading row = {};
	unsigned int i;

	for (i = 0; table && i < table->count; i++) {
		row.rate = table->states[i].rate;
		row.busy_uw = socstat_known(table->states[i].microwatts);
		write_power(writer, &row);
	}
}

static void write_clock(struct socstat_writer *writer, struct socstat_clock *clock,
			const struct socstat_clock_reading *reading)
{
	struct socstat_writer below = socstat_write(writer, &socstat_clock_kind, reading);
	struct socstat_governor_reading governor;
	struct socstat_owner_reading owner;
	struct socstat_limit_reading limit;
	unsigned int i;

	for (i = 0; i < reading->rate_count; i++)
		write_rate(&below, &reading->rates[i]);
	write_power_table(&below, clock);
	if (!reading->times_capped.known)
		return;
	for (i = 0; i < SOCSTAT_OWNERS; i++)
		if (socstat_owner_read(reading, i, &owner))
			write_owner(&below, &owner);
	for (i = 0; socstat_limit_read(reading, i, &limit); i++)
		write_limit(&below, &limit);
	for (i = 0; socstat_governor_read(reading, i, &governor); i++)
		write_governor(&below, &governor);
}

int socstat_clock_snapshot(struct socstat_writer *writer)
{
	struct socstat_clock_reading *reading = kmalloc(sizeof(*reading), GFP_KERNEL);
	struct socstat_clock *clock;

	if (!reading)
		return -ENOMEM;
	write_system_totals(writer);
	/* First, so that a clk which gets its clock meanwhile is in one list or both. */
	socstat_inventory_snapshot(writer);
	socstat_for_each_clock(clock) {
		if (seq_has_overflowed(writer->m))
			break;
		socstat_clock_read(clock, reading);
		write_clock(writer, clock, reading);
		cond_resched();
	}
	kfree(reading);
	return 0;
}
