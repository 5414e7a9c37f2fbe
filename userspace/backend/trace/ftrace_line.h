/* SPDX-License-Identifier: GPL-2.0-only */
/* What one line of a trace says, whichever tool wrote it. */
#ifndef SOCSTAT_TRACE_FTRACE_LINE_H
#define SOCSTAT_TRACE_FTRACE_LINE_H

#include "base/util.h"

#define FTRACE_CPUS_MAX 4096

enum ftrace_kind {
	FTRACE_NO_EVENT, /* a header, or whatever surrounds the trace */
	FTRACE_OVERWRITTEN, /* a header that says @value events were lost */
	FTRACE_GAP, /* events were lost here; @value is their number, or 0 */
	FTRACE_UNTIMED, /* an event whose timestamp has no known unit */
	FTRACE_MALFORMED, /* one of the events below that can't be parsed */
	FTRACE_OTHER,
	FTRACE_UNCOUNTED, /* an event that bears on residency, but can't be used */
	FTRACE_CLK_RATE, /* @name, @value, @complete */
	FTRACE_CLK_PARENT, /* @name */
	FTRACE_CPU_FREQUENCY, /* @cpu, @value in kHz */
	FTRACE_CPU_MARKER, /* likewise, but a program read it a while before */
	FTRACE_CPU_LIMITS, /* @cpu; the limit as @value and @floor, in kHz */
	FTRACE_DEVFREQ, /* @name, @value */
	FTRACE_VENDOR, /* @name, @value */
	FTRACE_SUSPEND,
	FTRACE_RESUME,
};

struct ftrace_line {
	enum ftrace_kind kind;
	const char *event; /* its name, if it is an event that we count */
	uint64_t ns;
	uint64_t pid;
	const char *name;
	uint64_t value;
	uint64_t floor;
	unsigned int cpu;
	bool has_event_name; /* of any event, up to its colon */
	bool complete; /* fired after the change, and not before it */
};

#endif
