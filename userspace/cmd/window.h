/* SPDX-License-Identifier: GPL-2.0-only */
/* The stretch of time that a command reports on, and the totals that grew in it. */
#ifndef SOCSTAT_CMD_WINDOW_H
#define SOCSTAT_CMD_WINDOW_H

#include "backend/input.h"
#include "cmd/child.h"
#include "figures/runs.h"

/*
 * The caller fills in the first group. With no interval and no command, the window
 * is the whole session.
 */
struct window {
	struct input input;
	int sampling; /* the value of SAMPLING_FLAG */
	uint64_t interval_ns;
	char **command;

	struct model model;
	const char *span; /* as in "while the command ran" */
	bool restart; /* the session began again within the window */
	bool sampled; /* it has the GPU dumps that were asked for, if any */
	int status; /* the command's */
	struct child child;
	bool is_prepared; /* @child is */
};

/* Takes [INTERVAL | -- COMMAND...], which starts at argv[@first]. */
void window_parse(struct window *window, int argc, char **argv, int first);

/* Waits for the window to end. Fails only if the totals can't be read then. */
bool window_measure(struct window *window, struct error *error);

/* Adds @count runs of the command to @runs. It stops after one that fails. */
bool window_repeat(struct window *window, size_t count, struct runs *runs, struct error *error);

#endif
