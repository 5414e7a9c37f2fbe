// SPDX-License-Identifier: GPL-2.0-only
#include <linux/mm.h>
#include <linux/sched.h>
#include <linux/seqlock.h>
#include <linux/spinlock.h>
#include <linux/stringhash.h>
#include <linux/timekeeping.h>
#include <linux/vmalloc.h>

#include "cgroup/rows.h"
#include "clock/clock.h"

/* A cgroup that is removed sooner gets no series. */
#define YOUNG_NS (500 * NSEC_PER_MSEC)
/* A series outlives its cgroup by this much time awake, for a last scrape or a restart. */
#define LINGER_NS (300ULL * NSEC_PER_SEC)

#define NO_ID U64_MAX

enum row_state {
	ROW_FREE,
	ROW_LIVE,
	ROW_REMOVED,
	ROW_ENDING, /* out of the index, while its times are being cleared */
};

/* Guards every row, and writing to the index. No lock is taken inside it. */
static DEFINE_RAW_SPINLOCK(rows_lock);
static struct socstat_row *rows, *free_rows;
static unsigned int count, used = SOCSTAT_ROW_OTHER + 1;
static void (*on_more_used)(void);
static unsigned int refused; /* for uids, it is set without the lock */
static int has_refused_uid;

struct socstat_row **socstat_row_index;
static seqcount_t index_sequence = SEQCNT_ZERO(index_sequence);

int socstat_rows_init(unsigned int wanted, void (*more_used)(void))
{
	unsigned int number = wanted;

	if (rows)
		return 0;
	/* The index follows the rows, in the same allocation. */
	rows = vzalloc(wanted * sizeof(*rows) + (sizeof(rows) << SOCSTAT_ROW_INDEX_BITS));
	if (!rows)
		return -ENOMEM;
	socstat_row_index = (void *)(rows + wanted);
	while (--number != SOCSTAT_ROW_OTHER) {
		rows[number].id = NO_ID;
		rows[number].number = number;
		rows[number].next = free_rows;
		free_rows = &rows[number];
	}
	strscpy(rows[SOCSTAT_ROW_OTHER].path, "other", SOCSTAT_PATH_SIZE);
	rows[SOCSTAT_ROW_OTHER].state = ROW_LIVE;
	rows[SOCSTAT_ROW_OTHER].shown_ns = ktime_get_boottime_ns();
	count = wanted;
	on_more_used = more_used;
	return 0;
}

void socstat_rows_exit(void)
{
	vfree(rows);
}

unsigned int socstat_rows_count(void)
{
	return count;
}

unsigned int socstat_rows_used(void)
{
	return READ_ONCE(used);
}

u16 socstat_row_find_slowly(u64 id)
{
	const struct socstat_row *row;
	unsigned int sequence;

	do {
		sequence = raw_read_seqcount_begin(&index_sequence);
		row = socstat_row_search(id);
	} while (read_seqcount_retry(&index_sequence, sequence));
	return row ? row->number : SOCSTAT_ROW_NONE;
}

static void link_row(struct socstat_row *row, u64 id)
{
	raw_write_seqcount_begin(&index_sequence);
	WRITE_ONCE(row->id, id);
	WRITE_ONCE(row->next, *socstat_row_chain(id));
	WRITE_ONCE(*socstat_row_chain(id), row);
	raw_write_seqcount_end(&index_sequence);
	row->state = ROW_LIVE;
}

static void unlink_row(struct socstat_row *row)
{
	struct socstat_row **link = socstat_row_chain(row->id);

	while (*link != row)
		link = &(*link)->next;
	raw_write_seqcount_begin(&index_sequence);
	WRITE_ONCE(*link, row->next);
	WRITE_ONCE(row->id, NO_ID);
	raw_write_seqcount_end(&index_sequence);
}

static struct socstat_row *take_free_row(void)
{
	struct socstat_row *row = free_rows;

	if (!row)
		return NULL;
	WRITE_ONCE(free_rows, row->next);
	row->shown_ns = 0;
	/* The rows that were never used are last in the list, in order. */
	if (row->number == used) {
		WRITE_ONCE(used, used + 1);
		if (used % SOCSTAT_ROWS_STEP == 0)
			on_more_used();
	}
	return row;
}

u16 socstat_row_add_uid(u32 uid)
{
	struct socstat_row *row;
	unsigned long flags;
	u16 number;

	/* A uid's row never ends, so a full table stays full. */
	if (!READ_ONCE(free_rows)) {
		if (!READ_ONCE(refused)) {
			WRITE_ONCE(refused, 1);
			if (!xchg(&has_refused_uid, 1))
				on_more_used();
		}
		return SOCSTAT_ROW_OTHER;
	}
	raw_spin_lock_irqsave(&rows_lock, flags);
	number = socstat_row_find(uid);
	if (number == SOCSTAT_ROW_NONE) {
		row = take_free_row();
		if (row)
			link_row(row, uid);
		number = row ? row->number : SOCSTAT_ROW_OTHER;
	}
	raw_spin_unlock_irqrestore(&rows_lock, flags);
	return number;
}

/* The series of a removed cgroup that had this path. */
static struct socstat_row *find_removed(const char *path, u32 hash)
{
	struct socstat_row *row;

	for (row = rows; row < rows + count; row++)
		if (row->path_hash == hash && row->state == ROW_REMOVED && row->shown_ns &&
		    !strcmp(row->path, path))
			return row;
	return NULL;
}

static bool add_cgroup(const struct socstat_new_cgroup *cgroup, u32 hash, u64 now)
{
	u16 number = socstat_row_find(cgroup->id);
	struct socstat_row *row;

	row = number != SOCSTAT_ROW_NONE ? &rows[number] : find_removed(cgroup->path, hash);
	if (row) {
		unlink_row(row);
	} else {
		row = take_free_row();
		if (!row) {
			refused++;
			return false;
		}
		strscpy(row->path, cgroup->path, sizeof(row->path));
		row->path_hash = hash;
		row->created_ns = now;
	}
	number = socstat_row_find(cgroup->parent_id);
	row->parent = number == SOCSTAT_ROW_NONE ? SOCSTAT_ROW_OTHER : number;
	if (cgroup->at_once && !row->shown_ns)
		row->shown_ns = ktime_get_boottime_ns();
	link_row(row, cgroup->id);
	return true;
}

bool socstat_row_add_cgroup(const struct socstat_new_cgroup *cgroup)
{
	u64 hash_length = hashlen_string(NULL, cgroup->path);
	u64 now = socstat_awake_ns();
	bool has_room = true;
	unsigned long flags;

	if (hashlen_len(hash_length) >= SOCSTAT_PATH_SIZE)
		return true;
	raw_spin_lock_irqsave(&rows_lock, flags);
	/* If it is not removed yet, socstat_row_remove() is still to come. */
	if (!cgroup->is_removed(cgroup->css))
		has_room = add_cgroup(cgroup, hashlen_hash(hash_length), now);
	raw_spin_unlock_irqrestore(&rows_lock, flags);
	return has_room;
}

/* Its time so far was in no series, so to a reader all of it is new. */
static void show_if_old_enough(struct socstat_row *row, u64 now)
{
	if (row->state == ROW_LIVE && !row->shown_ns &&
	    (!row->path[0] || now >= row->created_ns + YOUNG_NS))
		row->shown_ns = ktime_get_boottime_ns();
}

static void remove_row(struct socstat_row *row, u64 now)
{
	if (row->state != ROW_LIVE)
		return;
	show_if_old_enough(row, now);
	row->state = ROW_REMOVED;
	row->removed_ns = now;
	row->is_written = false;
	row->is_read = false;
}

void socstat_row_remove(u64 id)
{
	u64 now = socstat_awake_ns();
	unsigned long flags;
	u16 number;

	raw_spin_lock_irqsave(&rows_lock, flags);
	number = socstat_row_find(id);
	if (number != SOCSTAT_ROW_NONE)
		remove_row(&rows[number], now);
	raw_spin_unlock_irqrestore(&rows_lock, flags);
}

void socstat_rows_remove_all(void)
{
	u64 now = socstat_awake_ns();
	unsigned int number;

	for (number = SOCSTAT_ROW_OTHER + 1; number < count; number++) {
		raw_spin_lock_irq(&rows_lock);
		remove_row(&rows[number], now);
		raw_spin_unlock_irq(&rows_lock);
	}
}

unsigned int socstat_rows_take_refused(void)
{
	unsigned int number;

	raw_spin_lock_irq(&rows_lock);
	number = xchg(&refused, 0);
	raw_spin_unlock_irq(&rows_lock);
	return number;
}

void socstat_rows_were_read(void)
{
	struct socstat_row *row;

	raw_spin_lock_irq(&rows_lock);
	for (row = rows; row < rows + used; row++)
		row->is_read = row->is_written;
	raw_spin_unlock_irq(&rows_lock);
}

static void start_ending(struct socstat_row *row)
{
	unlink_row(row);
	row->state = ROW_ENDING;
}

static bool end_if_due(struct socstat_row *row, u64 now)
{
	bool ends;

	raw_spin_lock_irq(&rows_lock);
	ends = row->state == ROW_REMOVED && (!row->shown_ns || now >= row->removed_ns + LINGER_NS);
	if (ends)
		start_ending(row);
	raw_spin_unlock_irq(&rows_lock);
	return ends;
}

/* The one that was removed first, since a second reader is likeliest to have seen that too. */
static struct socstat_row *end_early(void)
{
	struct socstat_row *row, *oldest = NULL;

	raw_spin_lock_irq(&rows_lock);
	for (row = rows; row < rows + used; row++)
		if (row->state == ROW_REMOVED && row->is_read &&
		    (!oldest || row->removed_ns < oldest->removed_ns))
			oldest = row;
	if (oldest)
		start_ending(oldest);
	raw_spin_unlock_irq(&rows_lock);
	return oldest;
}

/* Nothing else changes a row that is ending. */
static void free_row(struct socstat_row *row, void (*release)(u16 number, u16 heir))
{
	struct socstat_row *child;

	release(row->number, row->shown_ns ? SOCSTAT_ROW_NONE : row->parent);
	raw_spin_lock_irq(&rows_lock);
	for (child = rows; child < rows + count; child++)
		if (child->parent == row->number)
			child->parent = row->parent;
	row->state = ROW_FREE;
	WRITE_ONCE(row->next, free_rows);
	WRITE_ONCE(free_rows, row);
	raw_spin_unlock_irq(&rows_lock);
	cond_resched();
}

void socstat_rows_collect(unsigned int wanted, void (*release)(u16 number, u16 heir))
{
	u64 now = socstat_awake_ns();
	struct socstat_row *row;
	unsigned int free = 0;

	for (row = rows; row < rows + count; row++) {
		if (READ_ONCE(row->state) == ROW_REMOVED && end_if_due(row, now))
			free_row(row, release);
		free += READ_ONCE(row->state) == ROW_FREE;
	}
	while (free++ < wanted && (row = end_early()))
		free_row(row, release);
}

bool socstat_row_show(u16 number, char name[SOCSTAT_PATH_SIZE], u64 *since_ns)
{
	struct socstat_row *row = &rows[number];
	u64 now = socstat_awake_ns();

	raw_spin_lock_irq(&rows_lock);
	show_if_old_enough(row, now);
	*since_ns = row->state == ROW_FREE ? 0 : row->shown_ns;
	row->is_written = row->state == ROW_REMOVED;
	raw_spin_unlock_irq(&rows_lock);
	if (!*since_ns)
		return false;

	/* The name is fixed until the row is collected, which the caller keeps from happening. */
	if (row->path[0])
		strscpy(name, row->path, SOCSTAT_PATH_SIZE);
	else
		snprintf(name, SOCSTAT_PATH_SIZE, "uid:%llu", row->id);
	return true;
}
