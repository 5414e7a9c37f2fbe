/* SPDX-License-Identifier: GPL-2.0-only */
/* Runs the user's command, and outlives the signals that end it. */
#ifndef SOCSTAT_CMD_CHILD_H
#define SOCSTAT_CMD_CHILD_H

#include <signal.h>

struct child {
	sigset_t awaited, inherited;
};

/* Call it before any thread starts, so that only child_run() sees the signals. */
void child_prepare(struct child *child);

/* Returns the status as a shell has it. Ends the program if @command can't be run. */
int child_run(const struct child *child, char **command);

#endif
