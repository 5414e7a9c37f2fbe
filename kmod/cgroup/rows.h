/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The table of rows. A row stands for a cgroup's path, or for a uid, and is an
 * index into each CPU's times. docs/slow.md says when a row starts and ends.
 */
#ifndef SOCSTAT_CGROUP_ROWS_H
#define SOCSTAT_CGROUP_ROWS_H

#include <linux/hash.h>
#include <linux/limits.h>

#include "core/task_cgroup.h"

#define SOCSTAT_ROW_INDEX_BITS 12 /* so that a full table has short chains */
#define SOCSTAT_ROWS_STEP 16

enum {
	SOCSTAT_ROW_OTHER, /* for whatever finds no room */
	SOCSTAT_ROW_NONE = U16_MAX,
};

/**
 * struct socstat_row - one row
 * @id: of its cgroup, which may have been removed; or its uid
 * @next: in its chain of the index, or in the list of free rows
 * @number: its place in the table
 * @parent: the row that gets its time if it is never shown
 * @state: an enum row_state
 * @is_written: a snapshot has been given its last totals
 * @is_read: and that snapshot was whole
 * @path_hash: of @path
 * @created_ns: when it was given to a cgroup, in time awake
 * @removed_ns: when that cgroup was removed, likewise
 * @shown_ns: when it became a series, in boot time; 0 until then
 * @path: not escaped; empty for a uid
 */
struct socstat_row {
	u64 id;
	struct socstat_row *next;
	u16 number, parent;
	u8 state;
	bool is_written, is_read;
	u32 path_hash;
	u64 created_ns, removed_ns, shown_ns;
	char path[SOCSTAT_PATH_SIZE];
};

extern struct socstat_row **socstat_row_index;

static __always_inline struct socstat_row **socstat_row_chain(u64 id)
{
	return &socstat_row_index[hash_64(id, SOCSTAT_ROW_INDEX_BITS)];
}

/*
 * A row that moves to another chain can lead this astray, but is never freed, and
 * has no id while it is out of the index. So a hit is sure, and a miss is not.
 */
static __always_inline const struct socstat_row *socstat_row_search(u64 id)
{
	const struct socstat_row *row = READ_ONCE(*socstat_row_chain(id));

	while (row && READ_ONCE(row->id) != id)
		row = READ_ONCE(row->next);
	return row;
}

u16 socstat_row_find_slowly(u64 id);

/* SOCSTAT_ROW_NONE if @id has no row. It takes no lock, and works inside the scheduler. */
static __always_inline u16 socstat_row_find(u64 id)
{
	const struct socstat_row *row = socstat_row_search(id);

	return likely(row) ? row->number : socstat_row_find_slowly(id);
}

/*
 * Both may sleep. A second init does nothing. @more_used is called, in any context, when
 * socstat_rows_used() has grown by SOCSTAT_ROWS_STEP, and when a uid first finds no room.
 */
int socstat_rows_init(unsigned int count, void (*more_used)(void));
void socstat_rows_exit(void);

/* 0 before init. */
unsigned int socstat_rows_count(void);

/* No row from this number on has ever been used. */
unsigned int socstat_rows_used(void);

/* The next three work in any context. */
u16 socstat_row_add_uid(u32 uid);
void socstat_row_remove(u64 id);

/**
 * struct socstat_new_cgroup - a cgroup that should have a row
 * @id: its own
 * @parent_id: its parent's
 * @path: from the root
 * @css: its own, which says whether it has been removed meanwhile
 * @is_removed: tells that from @css
 * @at_once: show it without waiting to see whether it lasts
 */
struct socstat_new_cgroup {
	u64 id, parent_id;
	const char *path;
	const void *css;
	bool (*is_removed)(const void *css);
	bool at_once;
};

/* False if it found no room. */
bool socstat_row_add_cgroup(const struct socstat_new_cgroup *cgroup);

/* The caller serializes the rest, which may sleep. */

/* Take every cgroup for removed, until it is added again. */
void socstat_rows_remove_all(void);

/* How many found no room since the last call. All uids count as one. */
unsigned int socstat_rows_take_refused(void);

/* The rows that socstat_row_show() found removed may now make way. */
void socstat_rows_were_read(void);

/*
 * Free the rows that have ended, and more that can make way until @wanted are free. Each is
 * passed to @release once no search can find it. @heir is the row that should get its time, or
 * SOCSTAT_ROW_NONE.
 */
void socstat_rows_collect(unsigned int wanted, void (*release)(u16 number, u16 heir));

/* Whether row @number is a series. If so, this fills in the other two. */
bool socstat_row_show(u16 number, char name[SOCSTAT_PATH_SIZE], u64 *since_ns);

#endif
