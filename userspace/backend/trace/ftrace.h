/* SPDX-License-Identifier: GPL-2.0-only */
/* One line of ftrace text, as tracefs, trace-cmd, atrace or systrace has it. */
#ifndef SOCSTAT_RESIDENCY_FTRACE_H
#define SOCSTAT_RESIDENCY_FTRACE_H

#include "base/util.h"

#define FTRACE_CPUS_MAX 4096

enum ftrace_kind {
	FTRACE_NO_EVENT, /* a header, or whatever surrounds the trace */
	FTRACE_OVERWRITTEN, /* a header: @value events were */
	FTRACE_GAP, /* events were lost just before; @value, or 0 */
	FTRACE_UNTIMED, /* an event whose stamp is a count of no known unit */
	FTRACE_GARBLED, /* one of the events below, and not readable */
	FTRACE_OTHER,
	FTRACE_CLK_RATE, /* @name, @value, @complete */
	FTRACE_CLK_PARENT, /* @name */
	FTRACE_CPU_FREQUENCY, /* @cpu, @value in kHz */
	FTRACE_DEVFREQ, /* @name, @value */
	FTRACE_VENDOR, /* @name, @value */
	FTRACE_SUSPEND,
	FTRACE_RESUME,
};

struct ftrace_line {
	enum ftrace_kind kind;
	const char *
		event; /* the tracepoint's name, for the last seven and garbled */
	uint64_t ns;
	uint64_t pid;
	const char *name;
	uint64_t value;
	unsigned int cpu;
	bool complete; /* fired after the change, and not before it */
};

/* Overwrites @text, which @name then points into. */
struct ftrace_line ftrace_parse(char *text);

#endif
