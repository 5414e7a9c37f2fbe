/* SPDX-License-Identifier: GPL-2.0-only */
/* The events that a replay uses, and their fields in each tool's spelling. */
#ifndef SOCSTAT_TRACE_EVENTS_H
#define SOCSTAT_TRACE_EVENTS_H

#include "backend/trace/ftrace_line.h"

/* Parses "EVENT: FIELDS", which it overwrites, into a line of the kind FTRACE_OTHER. */
void event_parse(char *text, struct ftrace_line *line);

/* Detects such an event in a line whose start can't be parsed, so that it is reported. */
void event_find_unparsed(const char *text, struct ftrace_line *line);

#endif
