/* SPDX-License-Identifier: GPL-2.0-only */
/* Several runs on disk: a folder of files whose names end in .snapshot. */
#ifndef SOCSTAT_CMD_RUN_FILES_H
#define SOCSTAT_CMD_RUN_FILES_H

#include "backend/input.h"
#include "figures/runs.h"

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
