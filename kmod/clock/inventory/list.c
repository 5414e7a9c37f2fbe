// SPDX-License-Identifier: GPL-2.0-only
/* Shows the entries: as records of the snapshot, and as the file "clks" in sysfs. */
#include <linux/sched.h>
#include <linux/slab.h>
#include <linux/sysfs.h>

#include "clock/filter.h"
#include "clock/inventory/entry.h"
#include "clock/inventory/inventory.h"
#include "clock/inventory/tree.h"
#include "clock/inventory/users.h"
#include "compat/sysfs.h"
#include "core/writer.h"
#include "socstat/clk_fields.h"
#include "socstat/escape.h"

#define NAME_SIZE SOCSTAT_ESCAPED_SIZE(SOCSTAT_NAME_MAX)
#define NUMBER_SIZE sizeof("18446744073709551615")
#define RATE_WIDTH ((int)NUMBER_SIZE - 1)
/* Two names, the rate, one digit for the state, three spaces and a newline. */
#define LINE_LENGTH(name_width) (2 * (size_t)(name_width) + RATE_WIDTH + 1 + 3 + 1)

struct clks_reading {
	SOCSTAT_CLKS_FIELDS(SOCSTAT_FIELD_MEMBER)
};

struct clk_reading {
	SOCSTAT_CLK_FIELDS(SOCSTAT_FIELD_MEMBER)
	char escaped_name[NAME_SIZE], escaped_parent[NAME_SIZE];
};

struct user_reading {
	SOCSTAT_CLK_USER_FIELDS(SOCSTAT_FIELD_MEMBER)
};

SOCSTAT_DEFINE_WRITER(clks, struct clks_reading, SOCSTAT_CLKS_FIELDS)
SOCSTAT_DEFINE_WRITER(clk, struct clk_reading, SOCSTAT_CLK_FIELDS)
SOCSTAT_DEFINE_WRITER(user, struct user_reading, SOCSTAT_CLK_USER_FIELDS)

/* Fills in all but other_users. */
static void read_entry(struct socstat_entry *entry, struct clk_reading *reading)
{
	const char *parent = socstat_entry_parent_name(entry);
	struct socstat_clk_state state;

	socstat_entry_read(entry, &state);
	reading->name = socstat_escape(reading->escaped_name, NAME_SIZE, entry->name);
	reading->rate = state.rate;
	reading->enabled = state.enabled;
	reading->parent =
		parent ? socstat_escape(reading->escaped_parent, NAME_SIZE, parent) : NULL;
	reading->since_ns = state.since_ns;
	reading->enabled_since_ns = state.enabled_since_ns;
}

static void write_entry(struct socstat_writer *writer, struct socstat_entry *entry)
{
	const struct socstat_user *user;
	struct clk_reading reading = {};
	struct socstat_writer below;

	read_entry(entry, &reading);
	reading.other_users = socstat_known(0);

	mutex_lock(&socstat_users_lock);
	list_for_each_entry(user, &entry->users, in_entry)
		reading.other_users.value += !user->device;
	below = write_clk(writer, &reading);
	list_for_each_entry(user, &entry->users, in_entry) {
		struct user_reading row = {
			.bus = user->bus,
			.device = user->device,
			.bound = socstat_known(user->is_bound),
		};

		if (user->device)
			write_user(&below, &row);
	}
	mutex_unlock(&socstat_users_lock);
}

void socstat_inventory_snapshot(struct socstat_writer *writer)
{
	struct clks_reading clks = {};
	struct socstat_entry *entry;

	/* The events of a clk that is filtered out, or that found no slot, leave no trace. */
	if (!socstat_filter_is_set() && !socstat_clocks_dropped(SOCSTAT_CLK))
		clks.clks_heard_since_ns = socstat_inventory_heard_since_ns();
	write_clks(writer, &clks);
	socstat_for_each_entry(entry) {
		if (socstat_entry_is_listed(entry))
			write_entry(writer, entry);
		cond_resched();
	}
}

struct line {
	struct clk_reading reading;
	char text[LINE_LENGTH(NAME_SIZE) + 1];
};

static int longest_name(struct line *line)
{
	struct socstat_entry *entry;
	size_t length = 1;

	socstat_for_each_entry(entry)
		length = max(length, strlen(socstat_escape(line->text, NAME_SIZE, entry->name)));
	return length;
}

static void format_line(struct line *line, struct socstat_entry *entry, int width)
{
	struct clk_reading *reading = &line->reading;
	char rate[NUMBER_SIZE] = "-";

	read_entry(entry, reading);
	if (reading->rate.known)
		snprintf(rate, sizeof(rate), "%llu", reading->rate.value);
	snprintf(line->text, sizeof(line->text), "%-*s %*s %c %*s\n", width, reading->name,
		 RATE_WIDTH, rate, reading->enabled.known ? '0' + !!reading->enabled.value : '-',
		 width, reading->parent ?: "-");
}

/*
 * The list is longer than a page, and sysfs keeps nothing between the reads of an open file.
 * So all lines have one length, and a read ends with a line if it can. A value that changes
 * between two reads then moves no other.
 */
static ssize_t clks_read(struct file *file, struct kobject *kobj,
			 SOCSTAT_BIN_ATTRIBUTE *attribute, char *buffer, loff_t offset, size_t size)
{
	struct line *line = kmalloc(sizeof(*line), GFP_KERNEL);
	size_t length, part, done = 0;
	struct socstat_entry *entry;
	int width;

	if (!line)
		return -ENOMEM;
	if (!offset)
		socstat_inventory_catch_up();
	width = longest_name(line);
	length = LINE_LENGTH(width);
	socstat_for_each_entry(entry) {
		if (!socstat_entry_is_listed(entry))
			continue;
		if (offset >= length) {
			offset -= length;
			continue;
		}
		if (done && size - done < length)
			break;
		format_line(line, entry, width);
		part = min_t(size_t, length - offset, size - done);
		memcpy(buffer + done, line->text + offset, part);
		done += part;
		offset = 0;
	}
	kfree(line);
	return done;
}

static BIN_ATTR_RO(clks, 0);

int socstat_inventory_sysfs_init(struct kobject *root)
{
	return sysfs_create_bin_file(root, &bin_attr_clks);
}

void socstat_inventory_sysfs_exit(struct kobject *root)
{
	sysfs_remove_bin_file(root, &bin_attr_clks);
}
