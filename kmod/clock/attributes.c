// SPDX-License-Identifier: GPL-2.0-only
#include <linux/mm.h>
#include <linux/slab.h>

#include "clock/attributes.h"
#include "socstat/escape.h"
#include "clock/reading.h"

/**
 * struct clock_attribute - one file
 * @attr: its name and mode
 * @emit: prints it
 * @offset: of its number, in a reading or in each of a reading's rates
 * @shown: which clocks have it; NULL for all
 */
struct clock_attribute {
	struct attribute attr;
	ssize_t (*emit)(char *buf, const struct socstat_reading *reading, size_t offset);
	size_t offset;
	bool (*shown)(const struct socstat_clock *clock);
};

static u64 number_at(const void *base, size_t offset)
{
	return *(const u64 *)(base + offset);
}

/* Unknown is an error, since a shell's arithmetic would take any word for zero. */
static ssize_t emit_number(char *buf, const struct socstat_reading *reading, size_t offset)
{
	u64 number = number_at(reading, offset);

	return number == SOCSTAT_UNKNOWN ? -ENODATA : sysfs_emit(buf, "%llu\n", number);
}

static ssize_t emit_rates(char *buf, const struct socstat_reading *reading, size_t offset)
{
	const struct socstat_rate_reading *rate;
	int length = 0;

	BUILD_BUG_ON(SOCSTAT_RATES * 2 * sizeof("18446744073709551615") >= PAGE_SIZE);
	for (rate = reading->rates; rate < reading->rates + reading->rate_count; rate++) {
		if (number_at(rate, offset) == SOCSTAT_UNKNOWN)
			return -ENODATA;
		length += sysfs_emit_at(buf, length, "%llu %llu\n", rate->rate,
					number_at(rate, offset));
	}
	return length;
}

static bool is_device(const struct socstat_clock *clock)
{
	return clock->clock_class == SOCSTAT_DEVFREQ;
}

static bool has_activity(const struct socstat_clock *clock)
{
	return clock->activity;
}

#define ATTRIBUTE(_name, _emit, _offset, _shown) \
	{ { .name = _name, .mode = 0444 }, _emit, _offset, _shown }
#define NUMBER(field, shown) \
	ATTRIBUTE(#field, emit_number, offsetof(struct socstat_reading, field), shown)
#define RATES(name, field, shown) \
	ATTRIBUTE(name, emit_rates, offsetof(struct socstat_rate_reading, field), shown)

static const struct clock_attribute attributes[] = {
	RATES("residency_ns", ns, NULL),
	NUMBER(rate, NULL),
	NUMBER(transitions, NULL),
	NUMBER(other_ns, NULL),
	NUMBER(unknown_ns, NULL),
	NUMBER(top_rate, socstat_clock_has_limits),
	NUMBER(limit, socstat_clock_has_limits),
	NUMBER(capped_ns, socstat_clock_has_limits),
	NUMBER(at_limit_ns, socstat_clock_has_limits),
	NUMBER(floor, socstat_clock_has_limits),
	NUMBER(floored_ns, socstat_clock_has_limits),
	NUMBER(at_floor_ns, socstat_clock_has_limits),
	NUMBER(runtime_suspended_ns, is_device),
	RATES("active_residency_ns", active_ns, has_activity),
	NUMBER(active, has_activity),
	NUMBER(observed_ns, has_activity),
	NUMBER(active_ns, has_activity),
	NUMBER(busy_ns, has_activity),
	NUMBER(total_ns, NULL), /* last: once a script sees it, the folder is whole */
};

static const struct attribute cpus_attribute = { .name = "cpus", .mode = 0444 };
static const struct attribute label_attribute = { .name = "label", .mode = 0444 };

int socstat_attributes_create(struct kobject *folder, const struct socstat_clock *clock)
{
	size_t i;
	int err = 0;

	for (i = 0; i < ARRAY_SIZE(attributes) && !err; i++)
		if (!attributes[i].shown || attributes[i].shown(clock))
			err = sysfs_create_file(folder, &attributes[i].attr);
	return err;
}

int socstat_attributes_create_label(struct kobject *folder, const struct socstat_clock *clock)
{
	return sysfs_create_file(folder, clock->clock_class == SOCSTAT_CPUFREQ ? &cpus_attribute :
										 &label_attribute);
}

static ssize_t show_label(struct socstat_clock *clock, char *buf)
{
	char escaped[SOCSTAT_ESCAPED_SIZE(SOCSTAT_NAME_MAX)];

	return sysfs_emit(buf, "%s\n",
			  socstat_escape(escaped, sizeof(escaped), socstat_clock_label(clock)));
}

ssize_t socstat_attribute_show(struct socstat_clock *clock, struct attribute *attr, char *buf)
{
	const struct clock_attribute *attribute;
	struct socstat_reading *reading;
	ssize_t length;

	if (attr == &cpus_attribute || attr == &label_attribute)
		return show_label(clock, buf);

	reading = kmalloc(sizeof(*reading), GFP_KERNEL);
	if (!reading)
		return -ENOMEM;
	socstat_clock_read(clock, reading);
	attribute = container_of(attr, struct clock_attribute, attr);
	length = attribute->emit(buf, reading, attribute->offset);
	kfree(reading);
	return length;
}
