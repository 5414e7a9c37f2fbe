/* SPDX-License-Identifier: GPL-2.0-only */
/* Residency from ftrace text, in memory that doesn't grow with the trace. */
#ifndef SOCSTAT_BACKEND_TRACE_REPLAY_H
#define SOCSTAT_BACKEND_TRACE_REPLAY_H

#include "backend/backend.h"

/*
 * Reads and closes @fd. Fills a zeroed @model, or leaves it so. Messages call the
 * trace @origin. Warnings, such as one about lost events, go to standard error.
 */
bool replay_trace(int fd, const char *origin, const struct counting *counting, struct model *model,
		  struct error *error);

#endif
