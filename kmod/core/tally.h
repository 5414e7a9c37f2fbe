/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * A tally is a short list of totals, each under a name that is only learnt at run time. Names come
 * and go for as long as a board is up, so in a full tally an old row makes way for a new one. What
 * finds no row is added to "other".
 */
#ifndef SOCSTAT_TALLY_H
#define SOCSTAT_TALLY_H

#include <linux/spinlock.h>

#include "socstat/escape.h"

#define SOCSTAT_TALLY_NAME_MAX 127
#define SOCSTAT_TALLY_OTHER "other"
/* The detail of that row. */
#define SOCSTAT_NO_DETAIL U32_MAX

struct socstat_tally_row;

/**
 * struct socstat_tally_pool - the rows that some tallies share
 * @name_size: longer names are cut
 * @rows_max: in one tally
 * @negligible: a row with less than this may make way before it has been read
 * @lock: guards the members below, and the tallies. No lock is taken inside it.
 * @additions: counts them, to tell which row was added to last
 * @free: the rows that no tally has
 * @memory: of all rows
 */
struct socstat_tally_pool {
	unsigned int name_size, rows_max;
	u64 negligible;

	raw_spinlock_t lock;
	u64 additions;
	struct socstat_tally_row *free;
	void *memory;
};

/* Starts zeroed. */
struct socstat_tally {
	struct socstat_tally_row *rows;
	u64 other, other_since_ns;
	bool is_being_read;
};

/**
 * struct socstat_tally_reading - a copy of one row
 * @name: escaped
 * @since_ns: the boot time at which it began, which tells it from an earlier namesake
 * @total: the sum of its amounts
 * @detail: as of the last addition
 */
struct socstat_tally_reading {
	char name[SOCSTAT_ESCAPED_SIZE(SOCSTAT_TALLY_NAME_MAX)];
	u64 since_ns, total;
	u32 detail;
};

/* Set the first three members of @pool before. */
int socstat_tally_pool_init(struct socstat_tally_pool *pool, unsigned int rows);
void socstat_tally_pool_exit(struct socstat_tally_pool *pool);

/* In any context but NMI. */
void socstat_tally_add(struct socstat_tally_pool *pool, struct socstat_tally *tally,
		       const char *name, u32 detail, u64 amount);

typedef void socstat_visit_row(const struct socstat_tally_reading *row, void *context);

/*
 * The caller serializes these two for one tally. Both may sleep, and so may @visit. A name keeps
 * its slashes if it may be a @path.
 */
void socstat_tally_read(struct socstat_tally_pool *pool, struct socstat_tally *tally, bool path,
			socstat_visit_row *visit, void *context);
void socstat_tally_clear(struct socstat_tally_pool *pool, struct socstat_tally *tally);

/* A sysfs file of "NAME VALUE" lines. What a page has no room for is summed in a last "other". */
struct socstat_lines {
	char *page;
	int length;
	u64 other;
	const char *prefix; /* optional: a word that goes before each name */
};

void socstat_lines_add(struct socstat_lines *lines, const char *name, u64 value);
ssize_t socstat_lines_finish(struct socstat_lines *lines);

/* For socstat_tally_read(), with a struct socstat_lines as the context. */
void socstat_lines_add_row(const struct socstat_tally_reading *row, void *lines);

#endif
