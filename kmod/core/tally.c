// SPDX-License-Identifier: GPL-2.0-only
#include <linux/mm.h>
#include <linux/string.h>
#include <linux/sysfs.h>
#include <linux/timekeeping.h>
#include <linux/vmalloc.h>

#include "core/tally.h"

#define NUMBER_SIZE sizeof(" 18446744073709551615\n")

struct socstat_tally_row {
	struct socstat_tally_row *next;
	u64 since_ns, total;
	u64 unread; /* the part of the total that no reading has had */
	u64 last_addition;
	u32 detail;
	char name[];
};

int socstat_tally_pool_init(struct socstat_tally_pool *pool, unsigned int rows)
{
	size_t size = ALIGN(sizeof(struct socstat_tally_row) + pool->name_size, sizeof(u64));
	struct socstat_tally_row *row;

	raw_spin_lock_init(&pool->lock);
	pool->memory = vzalloc(array_size(rows, size));
	if (!pool->memory)
		return -ENOMEM;
	while (rows--) {
		row = pool->memory + rows * size;
		row->next = pool->free;
		pool->free = row;
	}
	return 0;
}

void socstat_tally_pool_exit(struct socstat_tally_pool *pool)
{
	vfree(pool->memory);
}

static void add_other(struct socstat_tally *tally, u64 amount)
{
	if (!tally->other)
		tally->other_since_ns = ktime_get_boot_fast_ns();
	tally->other += amount;
}

static bool may_make_way(const struct socstat_tally_pool *pool, const struct socstat_tally_row *row)
{
	return !row->unread || row->total < pool->negligible;
}

static struct socstat_tally_row *row_for(struct socstat_tally_pool *pool,
					 struct socstat_tally *tally, const char *name)
{
	struct socstat_tally_row **end, *row, *oldest = NULL;
	unsigned int count = 0;

	for (end = &tally->rows; (row = *end); end = &row->next, count++) {
		if (*row->name == *name && !strncmp(row->name, name, pool->name_size - 1))
			return row;
		if (may_make_way(pool, row) &&
		    (!oldest || row->last_addition < oldest->last_addition))
			oldest = row;
	}
	if (count < pool->rows_max && pool->free) {
		row = pool->free;
		pool->free = row->next;
		row->next = NULL;
		*end = row;
	} else if (oldest && !tally->is_being_read) {
		row = oldest;
		add_other(tally, row->unread);
	} else {
		return NULL;
	}
	row->since_ns = ktime_get_boot_fast_ns();
	row->total = 0;
	row->unread = 0;
	strscpy(row->name, name, pool->name_size);
	return row;
}

void socstat_tally_add(struct socstat_tally_pool *pool, struct socstat_tally *tally,
		       const char *name, u32 detail, u64 amount)
{
	struct socstat_tally_row *row;
	unsigned long flags;

	if (!amount)
		return;
	raw_spin_lock_irqsave(&pool->lock, flags);
	row = strcmp(name, SOCSTAT_TALLY_OTHER) ? row_for(pool, tally, name) : NULL;
	if (row) {
		row->total += amount;
		row->unread += amount;
		row->detail = detail;
		row->last_addition = ++pool->additions;
	} else {
		add_other(tally, amount);
	}
	raw_spin_unlock_irqrestore(&pool->lock, flags);
}

void socstat_tally_read(struct socstat_tally_pool *pool, struct socstat_tally *tally, bool path,
			socstat_visit_row *visit, void *context)
{
	struct socstat_tally_reading reading;
	struct socstat_tally_row *row;

	/* Meanwhile no row makes way, so each keeps its name and its place without the lock. */
	raw_spin_lock_irq(&pool->lock);
	tally->is_being_read = true;
	for (row = tally->rows; row; row = row->next) {
		reading.since_ns = row->since_ns;
		reading.total = row->total;
		reading.detail = row->detail;
		row->unread = 0;
		raw_spin_unlock_irq(&pool->lock);

		socstat_escape_all_but(path ? '/' : '\0', reading.name, sizeof(reading.name),
				       row->name);
		visit(&reading, context);
		raw_spin_lock_irq(&pool->lock);
	}
	tally->is_being_read = false;
	reading.since_ns = tally->other_since_ns;
	reading.total = tally->other;
	raw_spin_unlock_irq(&pool->lock);

	if (!reading.total)
		return;
	strscpy(reading.name, SOCSTAT_TALLY_OTHER, sizeof(reading.name));
	reading.detail = SOCSTAT_NO_DETAIL;
	visit(&reading, context);
}

void socstat_tally_clear(struct socstat_tally_pool *pool, struct socstat_tally *tally)
{
	struct socstat_tally_row *row;

	raw_spin_lock_irq(&pool->lock);
	while ((row = tally->rows)) {
		tally->rows = row->next;
		row->next = pool->free;
		pool->free = row;
	}
	*tally = (struct socstat_tally){};
	raw_spin_unlock_irq(&pool->lock);
}

static void emit_line(struct socstat_lines *lines, const char *name, u64 value)
{
	lines->length += sysfs_emit_at(lines->page, lines->length, "%s%s%s %llu\n",
				       lines->prefix ?: "", lines->prefix ? " " : "", name, value);
}

void socstat_lines_add(struct socstat_lines *lines, const char *name, u64 value)
{
	size_t room = PAGE_SIZE - lines->length - 2 * sizeof(SOCSTAT_TALLY_OTHER) - NUMBER_SIZE;

	if (strlen(lines->prefix ?: "") + 1 + strlen(name) + NUMBER_SIZE > room ||
	    (!lines->prefix && !strcmp(name, SOCSTAT_TALLY_OTHER)))
		lines->other += value;
	else
		emit_line(lines, name, value);
}

void socstat_lines_add_row(const struct socstat_tally_reading *row, void *lines)
{
	socstat_lines_add(lines, row->name, row->total);
}

ssize_t socstat_lines_finish(struct socstat_lines *lines)
{
	if (lines->prefix)
		lines->prefix = SOCSTAT_TALLY_OTHER;
	if (lines->other)
		emit_line(lines, SOCSTAT_TALLY_OTHER, lines->other);
	return lines->length;
}
