/* SPDX-License-Identifier: GPL-2.0-only */
/* The stretch of time that a command reports on, and the totals that grew in it. */
#ifndef SOCSTAT_CMD_WINDOW_H
#define SOCSTAT_CMD_WINDOW_H

#include <pthread.h>
#include <signal.h>

#include "backend/backend.h"
#include "figures/comparison.h"
#include "model/peaks.h"

/* Runs the user's command, and outlives the signals that end it. */

struct child {
	sigset_t awaited, inherited;
};

/* Call it before any thread starts, so that only child_run() sees the signals. */
void child_prepare(struct child *child);

/* Returns the status as a shell has it. Ends the program if @command can't be run. */
int child_run(const struct child *child, char **command);

/* Reads the sensors each second of a window, in a thread, to see their peaks. */

struct sensor_watch {
	struct input *input;
	struct peaks peaks;
	uint64_t last_ns; /* of the last reading */
	pthread_t thread;
	int stop; /* an eventfd */
	bool is_running;
};

/* @input is open, skips the sensors, and has given @first. It is the watch's until the finish. */
void sensor_watch_start(struct sensor_watch *watch, struct input *input, const struct model *first);

/* Reads the window's @last reading, as input_read() does. The caller frees @watch's peaks. */
bool sensor_watch_finish(struct sensor_watch *watch, struct model *last, struct error *error);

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

/* Several runs on disk: a folder of files whose names end in .snapshot. */

bool is_folder_of_runs(const char *path);

/* Adds the runs in the folder @input.file; or else the one reading of @input. Ends the program if it can't. */
void run_files_read(struct runs *runs, struct input input);

/* Creates @folder if need be. Ends the program if runs can't be saved there. */
void run_files_prepare(const char *folder);

/* Replaces the runs that an earlier call saved in @folder. */
bool run_files_save(const struct runs *runs, const char *folder, struct error *error);

/* Saves one run, as a session of its own. */
bool run_file_save(const struct model *run, const char *path, struct error *error);

#endif
