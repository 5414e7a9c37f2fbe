// SPDX-License-Identifier: GPL-2.0-only
/*
 * An event's line is
 *
 *	TASK-PID [(TGID)] CPU [FLAGS] TIME: EVENT: FIELDS
 *
 * Tasks and clocks may have any name, so each dash is tried as the one before
 * the PID, and the fields are parsed from right to left.
 */
#include "backend/trace/ftrace.h"

#include <ctype.h>
#include <string.h>

#define BLANKS " \t"
#define DIGITS "0123456789"
#define PID_COLUMN_MAX 128
/* About 292 years. With this limit, the sum of two times can't overflow. */
#define NS_MAX (UINT64_C(1) << 63)

static void skip_blanks(char **at)
{
	*at += strspn(*at, BLANKS);
}

static bool take(char **at, const char *word)
{
	if (strncmp(*at, word, strlen(word)) != 0)
		return false;
	*at += strlen(word);
	return true;
}

static bool take_number(char **at, uint64_t *value)
{
	char *end = *at + strspn(*at, DIGITS);
	const char after = *end;
	bool done;

	*end = '\0';
	done = parse_u64(*at, value);
	*end = after;
	if (done)
		*at = end;
	return done;
}

/* Skips a group in parentheses, if there is one. */
static void skip_parentheses(char **at)
{
	char *close;

	skip_blanks(at);
	close = **at == '(' ? strchr(*at, ')') : NULL;
	if (close)
		*at = close + 1;
	skip_blanks(at);
}

static bool take_time(char **at, struct ftrace_line *line)
{
	uint64_t whole, unit = BILLION, fraction = 0;

	if (!take_number(at, &whole))
		return false;
	if (take(at, ":")) {
		line->kind = FTRACE_UNTIMED;
		return true;
	}
	if (take(at, "us") && **at) {
		/* In the latency format, one character marks the delay. */
		unit = 1000;
		*at += **at != ':';
	} else if (take(at, ".") && isdigit((unsigned char)**at)) {
		for (uint64_t worth = BILLION / 10;
		     isdigit((unsigned char)**at); worth /= 10)
			fraction += worth * (uint64_t)(*(*at)++ - '0');
	} else {
		return false;
	}
	if (whole >= NS_MAX / unit || !take(at, ":"))
		return false;
	line->kind = FTRACE_OTHER;
	line->ns = whole * unit + fraction;
	return true;
}

/* Parses from the PID to the time. Returns the rest of the line, or NULL. */
static char *take_prefix(char *at, struct ftrace_line *line)
{
	uint64_t cpu;

	if (!take_number(&at, &line->pid) || !isblank((unsigned char)*at))
		return NULL;
	skip_parentheses(&at);
	if (take(&at, "[")) {
		if (!take_number(&at, &cpu) || !take(&at, "]"))
			return NULL;
		skip_blanks(&at);
	} else if (!take_number(&at, &cpu)) {
		return NULL;
	}
	if (!isdigit((unsigned char)*at)) {
		at += strcspn(at, BLANKS);
		skip_blanks(&at);
	}
	return take_time(&at, line) ? at : NULL;
}

static void trim_end(char *text)
{
	size_t length = strlen(text);

	while (length && isblank((unsigned char)text[length - 1]))
		text[--length] = '\0';
}

/* Cuts the last word off @fields, with the one blank before it. */
static char *cut_word(char *fields)
{
	char *word;

	trim_end(fields);
	word = fields + strlen(fields);
	while (word > fields && !isblank((unsigned char)word[-1]))
		word--;
	if (word == fields)
		return NULL;
	word[-1] = '\0';
	return word;
}

/* Cuts " KEY=NUMBER", and whatever follows it, off @fields. */
static bool cut_field(char *fields, const char *key, uint64_t most,
		      uint64_t *value)
{
	char *word;

	while ((word = cut_word(fields)))
		if (take(&word, key))
			return parse_u64(word, value) && *value <= most;
	return false;
}

/* trace-cmd pads the event's name, and with -R gives every field its key. */
static bool take_name(char *fields, const char *key, struct ftrace_line *line)
{
	skip_blanks(&fields);
	take(&fields, key);
	line->name = fields;
	return true;
}

static bool parse_clk_rate(char *fields, struct ftrace_line *line)
{
	char *rate = cut_word(fields);

	if (!rate)
		return false;
	take(&rate, "rate=");
	return parse_u64(rate, &line->value) &&
	       take_name(fields, "name=", line);
}

static bool parse_clk_parent(char *fields, struct ftrace_line *line)
{
	return cut_word(fields) && take_name(fields, "name=", line);
}

static bool parse_cpu_frequency(char *fields, struct ftrace_line *line)
{
	uint64_t cpu;

	if (!cut_field(fields, "cpu_id=", FTRACE_CPUS_MAX - 1, &cpu))
		return false;
	line->cpu = (unsigned int)cpu;
	return cut_field(fields, "state=", UINT32_MAX, &line->value);
}

static bool parse_devfreq(char *fields, struct ftrace_line *line)
{
	if (!cut_field(fields, "freq=", UINT64_MAX, &line->value))
		return false;
	trim_end(fields); /* the name is padded */
	return take_name(fields, "dev_name=", line);
}

static bool parse_vendor(char *fields, struct ftrace_line *line)
{
	return cut_field(fields, "state=", UINT32_MAX, &line->value) &&
	       take_name(fields, "name=", line);
}

static bool parse_suspend(char *fields, struct ftrace_line *line)
{
	const char *edge;

	skip_blanks(&fields);
	if (!take(&fields, "machine_suspend[")) {
		line->kind = FTRACE_OTHER;
		return true;
	}
	edge = cut_word(fields);
	if (edge && !strcmp(edge, "end"))
		line->kind = FTRACE_RESUME;
	return edge && (!strcmp(edge, "end") || !strcmp(edge, "begin"));
}

static const struct event {
	const char *name;
	bool (*parse)(char *fields, struct ftrace_line *line);
	enum ftrace_kind kind;
	bool complete;
} events[] = {
	{ "cpu_frequency", parse_cpu_frequency, FTRACE_CPU_FREQUENCY, true },
	{ "clock_set_rate", parse_vendor, FTRACE_VENDOR, true },
	{ "clk_set_rate", parse_clk_rate, FTRACE_CLK_RATE, false },
	{ "clk_set_rate_complete", parse_clk_rate, FTRACE_CLK_RATE, true },
	{ "clk_set_parent", parse_clk_parent, FTRACE_CLK_PARENT, false },
	{ "clk_set_parent_complete", parse_clk_parent, FTRACE_CLK_PARENT,
	  true },
	{ "devfreq_frequency", parse_devfreq, FTRACE_DEVFREQ, true },
	{ "suspend_resume", parse_suspend, FTRACE_SUSPEND, true },
};

static void parse_event(char *at, struct ftrace_line *line)
{
	char *colon;

	/* trace-cmd can add the time since the last event. */
	skip_parentheses(&at);
	colon = strchr(at, ':');
	if (!colon)
		return;
	*colon = '\0';
	for (size_t i = 0; i < COUNT_OF(events); i++) {
		if (strcmp(at, events[i].name) != 0)
			continue;
		line->event = events[i].name;
		line->kind = events[i].kind;
		line->complete = events[i].complete;
		if (!events[i].parse(colon + 1, line))
			line->kind = FTRACE_MALFORMED;
		return;
	}
}

static void parse_loss_marker(char *text, struct ftrace_line *line)
{
	char *at = strstr(text, "CPU:");
	uint64_t kept, written;

	/* The kernel says LOST N EVENTS, and trace-cmd N EVENTS DROPPED. */
	if (at && (strstr(at, "[LOST ") || strstr(at, "EVENTS DROPPED]"))) {
		line->kind = FTRACE_GAP;
		at += strcspn(at, "[");
		at += strcspn(at, DIGITS);
		if (!take_number(&at, &line->value))
			line->value = 0;
		return;
	}

	at = text + strspn(text, BLANKS);
	if (take(&at, "##### CPU ") && strstr(at, "buffer started")) {
		line->kind = FTRACE_GAP;
	} else if (take(&at, "# entries-in-buffer/entries-written: ") &&
		   take_number(&at, &kept) && take(&at, "/") &&
		   take_number(&at, &written) && written > kept) {
		line->kind = FTRACE_OVERWRITTEN;
		line->value = written - kept;
	}
}

/* Detects a frequency event whose prefix can't be parsed, so that it is reported. */
static void find_unparsed_event(const char *text, struct ftrace_line *line)
{
	for (size_t i = 0; i < COUNT_OF(events); i++) {
		const char *at = strstr(text, events[i].name);

		if (!at || at - text < 2 || at[-2] != ':' || at[-1] != ' ' ||
		    at[strlen(events[i].name)] != ':')
			continue;
		line->kind = FTRACE_MALFORMED;
		line->event = events[i].name;
	}
}

struct ftrace_line ftrace_parse(char *text)
{
	struct ftrace_line line = { .kind = FTRACE_NO_EVENT };
	const size_t length = strlen(text);

	/* Old systrace pages hold the trace in a JavaScript string. */
	if (length >= 3 && !strcmp(text + length - 3, "\\n\\"))
		text[length - 3] = '\0';

	/* A task's name is padded, so only a comment starts with a hash. */
	for (char *dash = *text == '#' ? NULL : strchr(text, '-');
	     dash && dash - text < PID_COLUMN_MAX;
	     dash = strchr(dash + 1, '-')) {
		char *rest = take_prefix(dash + 1, &line);

		if (!rest)
			continue;
		if (line.kind == FTRACE_OTHER)
			parse_event(rest, &line);
		return line;
	}
	parse_loss_marker(text, &line);
	if (line.kind == FTRACE_NO_EVENT && *text != '#')
		find_unparsed_event(text, &line);
	return line;
}
