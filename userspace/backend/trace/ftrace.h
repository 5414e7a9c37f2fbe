/* SPDX-License-Identifier: GPL-2.0-only */
/* One line of ftrace text, as tracefs, trace-cmd, atrace, systrace or perf has it. */
#ifndef SOCSTAT_TRACE_FTRACE_H
#define SOCSTAT_TRACE_FTRACE_H

#include "backend/trace/ftrace_line.h"

/*
 * Overwrites @text, which @name then points into. @flag_count starts at 0, and
 * remembers how many flags the trace's lines have.
 */
struct ftrace_line ftrace_parse(char *text, size_t *flag_count);

#endif
