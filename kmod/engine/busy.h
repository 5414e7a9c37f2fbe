/* SPDX-License-Identifier: GPL-2.0-only */
/* The time for which a GPU or another engine had work. docs/slow.md has the definitions. */
#ifndef SOCSTAT_ENGINE_BUSY_H
#define SOCSTAT_ENGINE_BUSY_H

#include "clock/clock.h"
#include "core/writer.h"
#include "engine/clients.h"
#include "socstat/engine_fields.h"
#include "socstat/escape.h"

/**
 * struct socstat_busy - one engine's busy time
 * @lock: guards the rest, and the tracking of its jobs. A clock's lock is taken inside it.
 * @definition: says what counts as busy; NULL if nothing ever told
 * @observing: a source of jobs is attached
 * @running: how many queues have a job in flight
 * @charged_ns: all time before this has been charged
 * @observed_ns: the time for which it is known whether it was busy
 * @busy_ns: the part of that in which it was
 * @full_load_ns: the part of that in spells of full load
 * @abandoned_ns: the time that was not observed because a queue died
 * @spell_ns: the busy time of the present spell
 * @debt_ns: the work that it would take to bring the end of that spell up to full load
 * @device: the name of its devfreq clock
 * @clock: that clock, once it has been found. It then keeps @rates, under its own lock.
 * @rates: the busy time at each rate
 * @buckets: of @rates
 * @clients: NULL unless jobs have been followed. It is set once.
 */
struct socstat_busy {
	raw_spinlock_t lock;
	const char *definition;
	bool observing;
	unsigned int running;
	u64 charged_ns;
	u64 observed_ns, busy_ns;
	u64 full_load_ns, abandoned_ns, spell_ns, debt_ns;
	const char *device;
	struct socstat_clock *clock;
	struct socstat_activity rates;
	struct socstat_active_time buckets[SOCSTAT_BUCKETS];
	struct socstat_clients *clients;
};

struct socstat_busy_totals {
	const char *definition;
	u64 observed_ns, busy_ns, full_load_ns, abandoned_ns;
	bool has_full_load;
	unsigned int rate_count;
	struct socstat_bucket rates[SOCSTAT_RATES]; /* lowest rate first */
};

static inline void socstat_busy_init(struct socstat_busy *busy, const char *device)
{
	raw_spin_lock_init(&busy->lock);
	busy->device = device;
}

/* Once every source has stopped, and the files are gone. */
void socstat_busy_exit(struct socstat_busy *busy);

/* For a driver that keeps the total itself. */
void socstat_busy_add(struct socstat_busy *busy, const char *definition, u64 observed_ns,
		      u64 busy_ns);

/* For a source of jobs. The start may sleep. The stop needs the lock, and no job in flight. */
int socstat_busy_start(struct socstat_busy *busy, const char *definition);
void socstat_busy_stop(struct socstat_busy *busy);

/*
 * A queue has got its first job in flight (@change is 1), or finished its last (-1).
 * @client may be NULL. The second ends a queue that died at some unknown time, so
 * the time since the last charge is neither busy nor observed. Both need the lock.
 */
void socstat_busy_change(struct socstat_busy *busy, struct socstat_client *client,
			 int change, u64 now);
void socstat_busy_abandon(struct socstat_busy *busy, struct socstat_client *client,
			  u64 now);

void socstat_busy_read(struct socstat_busy *busy,
		       struct socstat_busy_totals *totals);

struct socstat_client_reading {
	SOCSTAT_ENGINE_CLIENT_FIELDS(SOCSTAT_FIELD_MEMBER)
	struct socstat_client client;
	char escaped_process[SOCSTAT_ESCAPED_SIZE(TASK_COMM_LEN)];
	char escaped_cgroup[SOCSTAT_ESCAPED_SIZE(SOCSTAT_PATH_SIZE)];
};

typedef struct socstat_writer socstat_write_client(const struct socstat_writer *writer,
						   const struct socstat_client_reading *row);

/* Writes a record for each program, if @writer may show those. */
int socstat_busy_write_clients(struct socstat_busy *busy, const struct socstat_writer *writer,
			       socstat_write_client *write);

#endif
