/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * A source is one way of getting events or counts from the kernel, such as a
 * tracepoint. Each source has one line in the status file. Every function here
 * may sleep.
 */
#ifndef SOCSTAT_SOURCE_H
#define SOCSTAT_SOURCE_H

#include <linux/compiler.h>
#include <linux/list.h>

struct socstat_writer;

enum socstat_state {
	SOCSTAT_ABSENT, /* the board or the kernel lacks it */
	SOCSTAT_OFF, /* it is available, but turned off */
	SOCSTAT_WORKING,
	SOCSTAT_FAILED,
};

#define SOCSTAT_REASON_SIZE 256

/**
 * struct socstat_source - one source of events or counts
 * @name: the first word of its status line
 * @needs: what the kernel lacks, if @start is NULL or returns -ENOENT
 * @start: returns 0 if the source now runs. It returns -ECANCELED if the source
 *	won't run and has set its own status. Any other error is shown in the
 *	status. No error fails the module's load.
 * @stop: undoes a @start that returned 0
 * @prepare: optional. Called before a snapshot or the status file is read, for
 *	slow work such as finding new devices. @counters says whether restricted
 *	counters will be read.
 * @update_status: optional. Calls socstat_set_status() just before the line is
 *	shown, since a probe can't take that function's mutex.
 * @dropped: optional. Counts what found no room in the source's tables.
 * @running: @start has succeeded. @prepare and @update_status need this.
 * @state: set by socstat_set_status()
 * @reason: set by socstat_set_status()
 * @node: in the list of all sources
 */
struct socstat_source {
	const char *name;
	const char *needs;
	int (*start)(void);
	void (*stop)(void);
	void (*prepare)(bool counters);
	void (*update_status)(void);
	u64 (*dropped)(void);

	bool running;
	enum socstat_state state;
	char reason[SOCSTAT_REASON_SIZE];
	struct list_head node;
};

/*
 * Start @sources in order, or stop them in reverse order. Call these only
 * while the module loads or unloads.
 */
void socstat_sources_start(struct socstat_source *const *sources, size_t count);
void socstat_sources_stop(struct socstat_source *const *sources, size_t count);

/*
 * Stop a started @source if it runs, and start it again, for a parameter that has
 * changed. It must have no @prepare or @update_status. The caller serializes this
 * with socstat_sources_stop().
 */
void socstat_source_restart(struct socstat_source *source);

/* Call @prepare of every running source. Hold no lock. */
void socstat_sources_prepare(bool counters);

/* No lock is taken inside this function's mutex, so the caller may hold any mutex. */
__printf(3, 4) void socstat_set_status(struct socstat_source *source, enum socstat_state state,
				       const char *reason, ...);

/* Write every status line into a sysfs page. Returns the length. */
size_t socstat_status_show(char *page);

void socstat_status_snapshot(struct socstat_writer *writer);
void socstat_write_dropped(struct socstat_writer *writer, const char *source, u64 events);

#endif
