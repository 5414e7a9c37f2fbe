/* SPDX-License-Identifier: GPL-2.0-only */
/* Reading a trace: its lines, and what each says. */
#ifndef SOCSTAT_BACKEND_TRACE_FTRACE_H
#define SOCSTAT_BACKEND_TRACE_FTRACE_H

#include <string.h>
#include <zlib.h>

#include "base/util.h"

/* The lines of a trace's file, which may be compressed with gzip. */

#define TRACE_LINE_SIZE 4096 /* the rest of a longer line is skipped */

struct trace_lines {
	char text[TRACE_LINE_SIZE];
	uint64_t number;
	bool ended; /* the line ended with a newline */
	bool too_long;

	/* Only lines.c uses these. */
	gzFile file;
	size_t length;
	uint64_t newlines;
	char first_character; /* of the file, after any blanks */
	bool control_bytes, after_atrace_heading;
};

/* Takes over @fd. @lines must be zeroed. */
void trace_lines_open(struct trace_lines *lines, int fd);
void trace_lines_close(struct trace_lines *lines);

/* Reads the next line. False at the end of the file, and after an error. */
bool trace_lines_next(struct trace_lines *lines);

/*
 * These give what follows the file's name in a message, or NULL if all is well.
 * The first says whether this line shows that the file is not text. The second
 * guesses what a file is whose lines turned out not to be a trace.
 */
const char *trace_lines_not_text(struct trace_lines *lines, bool any_event);
const char *trace_lines_other_format(const struct trace_lines *lines);

/* After the last line: why reading failed, or NULL. A truncated gzip sets @cut_off. */
const char *trace_lines_error(const struct trace_lines *lines, bool *cut_off);

/* What one line of a trace says, whichever tool wrote it. */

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

/* The events that a replay uses, and their fields in each tool's spelling. */

/* Parses "EVENT: FIELDS", which it overwrites, into a line of the kind FTRACE_OTHER. */
void event_parse(char *text, struct ftrace_line *line);

/* Detects such an event in a line whose start can't be parsed, so that it is reported. */
void event_find_unparsed(const char *text, struct ftrace_line *line);

/* One line of ftrace text, as tracefs, trace-cmd, atrace, systrace or perf has it. */

/*
 * Overwrites @text, which @name then points into. @flag_count starts at 0, and
 * remembers how many flags the trace's lines have.
 */
struct ftrace_line ftrace_parse(char *text, size_t *flag_count);

/* Taking text from the start of a line. Each moves *@at past what it takes. */

#define BLANKS " \t"
#define DIGITS "0123456789"

static inline void skip_blanks(char **at)
{
	*at += strspn(*at, BLANKS);
}

static inline bool take(char **at, const char *word)
{
	if (strncmp(*at, word, strlen(word)) != 0)
		return false;
	*at += strlen(word);
	return true;
}

/* Skips a group in parentheses, if there is one. */
static inline void skip_parentheses(char **at)
{
	char *close;

	skip_blanks(at);
	close = **at == '(' ? strchr(*at, ')') : NULL;
	if (close)
		*at = close + 1;
	skip_blanks(at);
}

#endif
