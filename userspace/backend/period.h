/* SPDX-License-Identifier: GPL-2.0-only */
/* The --since and --until flags. */
#ifndef SOCSTAT_BACKEND_PERIOD_H
#define SOCSTAT_BACKEND_PERIOD_H

#include "recording/steps.h"

bool is_recording(const char *path);

/* For the recording in @folder. Either word may be NULL. Ends the program after a mistake. */
struct period period_parse(const char *folder, const char *since, const char *until);

/* The same, for a command that reads nothing but a recording. @folder may be NULL. */
struct period period_of_recording(const char *folder, const char *since, const char *until);

/* For any other source: fills @earlier from the snapshot @since, if given, or ends the program. */
void period_read_start(const char *since, const char *until, struct model *earlier);

#endif
