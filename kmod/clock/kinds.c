// SPDX-License-Identifier: GPL-2.0-only
#include <linux/mm.h>
#include <linux/sched.h>
#include <linux/seq_file.h>
#include <linux/slab.h>

#include "clock/kinds.h"
#include "clock/reading.h"
#include "clock/source.h"
#include "core/object.h"
#include "socstat/system_fields.h"

/* The file of a rate's field is in the clock's folder, with a line for each rate. */
static ssize_t show_rates(struct socstat_object *object, const struct socstat_field *field,
			  char *page)
{
	struct socstat_clock_reading *reading = socstat_object_read(object);
	const struct socstat_rate_reading *rate;
	int length = 0;

	BUILD_BUG_ON(SOCSTAT_RATES * 2 * sizeof("18446744073709551615") >= PAGE_SIZE);
	if (!reading)
		return -ENOMEM;
	for (rate = reading->rates; rate < reading->rates + reading->rate_count; rate++) {
		if (!socstat_field_is_known(field, rate)) {
			length = -ENODATA;
			break;
		}
		length += sysfs_emit_at(page, length, "%llu %llu\n", rate->rate,
					socstat_field_number(field, rate)->value);
	}
	kfree(reading);
	return length;
}

static bool is_in(const struct socstat_field *field, const char *record)
{
	return !strcmp(field->record, record);
}

static bool is_named(const struct socstat_field *field, const char *name)
{
	return !strcmp(field->attr.name, name);
}

static bool clock_has_file(void *data, const struct socstat_field *field)
{
	struct socstat_clock *clock = data;

	if (is_in(field, "clock_limits") || is_named(field, "top_rate"))
		return socstat_clock_has_limits(clock);
	if (is_in(field, "clock_activity") || is_in(field, "active_residency"))
		return clock->activity;
	if (is_in(field, "clock_runtime_suspended"))
		return clock->clock_class == SOCSTAT_DEVFREQ;
	if (is_in(field, "clock_offline"))
		return clock->clock_class == SOCSTAT_CPUFREQ;
	if (is_in(field, "clock_bins"))
		return clock->times.bins.span; /* which never changes, and so needs no lock */
	if (is_named(field, "cpus"))
		return socstat_clock_label(clock) && clock->clock_class == SOCSTAT_CPUFREQ;
	if (is_named(field, "label"))
		return socstat_clock_label(clock) && clock->clock_class != SOCSTAT_CPUFREQ;
	return true;
}

static void clock_read(void *clock, void *result)
{
	struct socstat_clock_reading *reading = result;

	socstat_clock_read(clock, reading);
	/* The snapshot leaves this zero out, but a script needs a number to add. */
	if (!reading->other_ns.value)
		reading->other_cycles = socstat_known(0);
}

struct suspend_reading {
	SOCSTAT_SUSPEND_FIELDS(SOCSTAT_FIELD_MEMBER)
};

struct dropped_reading {
	SOCSTAT_DROPPED_FIELDS(SOCSTAT_FIELD_MEMBER)
};

#define CLOCK(...) SOCSTAT_FIELD(struct socstat_clock_reading, socstat_field_show, __VA_ARGS__)
#define RATE(...) SOCSTAT_FIELD(struct socstat_rate_reading, show_rates, __VA_ARGS__)
#define SUSPEND(...) SOCSTAT_FIELD(struct suspend_reading, NULL, __VA_ARGS__)
#define DROPPED(...) SOCSTAT_FIELD(struct dropped_reading, NULL, __VA_ARGS__)

static const struct socstat_field clock_fields[] = { SOCSTAT_CLOCK_FIELDS(CLOCK) };
static const struct socstat_field rate_fields[] = { SOCSTAT_RATE_FIELDS(RATE) };
static const struct socstat_field suspend_fields[] = { SOCSTAT_SUSPEND_FIELDS(SUSPEND) };
static const struct socstat_field dropped_fields[] = { SOCSTAT_DROPPED_FIELDS(DROPPED) };

const struct socstat_kind socstat_clock_kind = {
	SOCSTAT_KIND_FIELDS(clock_fields),
	SOCSTAT_KIND_FILES(rate_fields),
	.reading_size = sizeof(struct socstat_clock_reading),
	.read = clock_read,
	.has_file = clock_has_file,
};

static const struct socstat_kind rate_kind = { SOCSTAT_KIND_FIELDS(rate_fields) };
static const struct socstat_kind suspend_kind = { SOCSTAT_KIND_FIELDS(suspend_fields) };
static const struct socstat_kind dropped_kind = { SOCSTAT_KIND_FIELDS(dropped_fields) };

static void write_system_totals(struct socstat_writer *writer)
{
	struct suspend_reading suspend = { .suspended_ns = socstat_known(socstat_suspended_ns()) };
	struct dropped_reading dropped;
	int clock_class;

	socstat_write(writer, &suspend_kind, &suspend);
	for (clock_class = 0; clock_class < SOCSTAT_CLOCK_CLASSES; clock_class++) {
		dropped.source = socstat_clock_class_name(clock_class);
		dropped.events = socstat_known(socstat_clocks_dropped(clock_class));
		socstat_write(writer, &dropped_kind, &dropped);
	}
}

int socstat_clock_snapshot(struct socstat_writer *writer)
{
	struct socstat_clock_reading *reading = kmalloc(sizeof(*reading), GFP_KERNEL);
	struct socstat_writer rates;
	struct socstat_clock *clock;
	unsigned int i;

	if (!reading)
		return -ENOMEM;
	write_system_totals(writer);
	socstat_for_each_clock(clock) {
		if (seq_has_overflowed(writer->m))
			break;
		socstat_clock_read(clock, reading);
		rates = socstat_write(writer, &socstat_clock_kind, reading);
		for (i = 0; i < reading->rate_count; i++)
			socstat_write(&rates, &rate_kind, &reading->rates[i]);
		cond_resched();
	}
	kfree(reading);
	return 0;
}
