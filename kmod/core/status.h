/* SPDX-License-Identifier: GPL-2.0-only */
/* What each source says of itself. Every function here may sleep. */
#ifndef SOCSTAT_STATUS_H
#define SOCSTAT_STATUS_H

#include <linux/compiler.h>
#include <linux/list.h>

enum socstat_state {
	SOCSTAT_ABSENT, /* the board or the kernel lacks it */
	SOCSTAT_OFF, /* it is there, and waits to be turned on */
	SOCSTAT_WORKING,
	SOCSTAT_FAILED,
};

/**
 * struct socstat_status - a line of the status file
 * @source: the line's first word
 * @refresh: optional; calls socstat_status_set() just before the line is
 *	shown, for facts that arise where nothing may sleep
 * @state: set by socstat_status_set()
 * @why: likewise
 * @node: in the list of lines
 */
struct socstat_status {
	const char *source;
	void (*refresh)(void);
	enum socstat_state state;
	char why[256];
	struct list_head node;
};

/*
 * Lines are added while the module loads and are shown only after that, until
 * it starts to unload. So they are static, and are never removed.
 */
void socstat_status_add(struct socstat_status *status);

/* Its lock is a leaf: callers may hold any mutex. */
__printf(3, 4) void socstat_status_set(struct socstat_status *status,
				       enum socstat_state state,
				       const char *why, ...);

/* Write every line, each behind @prefix, into a page. Returns the length. */
size_t socstat_status_format(char *page, const char *prefix);

#endif
