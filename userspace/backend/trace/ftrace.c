// SPDX-License-Identifier: GPL-2.0-only
/*
 * An event's line is one of
 *
 *	TASK-PID [(TGID)] CPU [FLAGS] TIME: EVENT: FIELDS
 *	TASK PID[/TID] [CPU] TIME: SYSTEM:EVENT: FIELDS
 *
 * where the second is perf's. A task may have any name, so each dash is tried as
 * the one before the PID, and then each word as the start of perf's numbers.
 */
#include "backend/trace/ftrace.h"

#include <ctype.h>

#define PID_COLUMN_MAX 128
#define USUAL_FLAGS 5
/* About 292 years. With this limit, the sum of two times can't overflow. */
#define NS_MAX (UINT64_C(1) << 63)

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
		for (uint64_t worth = BILLION / 10; isdigit((unsigned char)**at); worth /= 10)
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

/*
 * Some tools leave no blank between the flags and the time. The last flags may be
 * digits, so only their number tells where the time starts.
 */
static bool take_flags_and_time(char **at, struct ftrace_line *line, size_t *flag_count)
{
	const size_t length = strcspn(*at, BLANKS);
	const size_t expected = *flag_count ? *flag_count : USUAL_FLAGS;
	char *time = *at + length;

	skip_blanks(&time);
	if (length > expected && memchr(*at, ':', length)) {
		*at += expected;
		return take_time(at, line);
	}
	if (!take_time(&time, line))
		return false;
	*flag_count = length;
	*at = time;
	return true;
}

static bool take_bracketed_cpu(char **at)
{
	uint64_t cpu;

	return take(at, "[") && take_number(at, &cpu) && take(at, "]");
}

/* These two parse from the PID to the time. They return the rest of the line, or NULL. */
static char *take_prefix(char *at, struct ftrace_line *line, size_t *flag_count)
{
	uint64_t cpu;

	if (!take_number(&at, &line->pid) || !isblank((unsigned char)*at))
		return NULL;
	skip_parentheses(&at);
	if (*at == '[' ? !take_bracketed_cpu(&at) : !take_number(&at, &cpu))
		return NULL;
	skip_blanks(&at);
	if (isdigit((unsigned char)*at))
		return take_time(&at, line) ? at : NULL;
	return take_flags_and_time(&at, line, flag_count) ? at : NULL;
}

/* Any column but the time may be left out, and @at may be at that. */
static char *take_perf_prefix(char *at, struct ftrace_line *line)
{
	char *end = at + strspn(at, DIGITS "/");
	const char *name;
	bool has_cpu;

	line->pid = 0;
	if (isblank((unsigned char)*end)) {
		if (take_number(&at, &line->pid) && take(&at, "/"))
			take_number(&at, &line->pid);
		at = end;
		skip_blanks(&at);
	}
	has_cpu = *at == '[';
	if (has_cpu && !take_bracketed_cpu(&at))
		return NULL;
	skip_blanks(&at);
	if (!take_time(&at, line) || line->kind != FTRACE_OTHER)
		return NULL;

	/* Ordinary text can have a number and a colon, so ask for more than that. */
	name = at + strspn(at, BLANKS DIGITS);
	name += strcspn(name, ":" BLANKS);
	return has_cpu || (name[0] == ':' && isalpha((unsigned char)name[1])) ? at : NULL;
}

/* Returns the text after the time, or NULL if this line is no event. */
static char *take_any_prefix(char *text, struct ftrace_line *line, size_t *flag_count)
{
	char *rest = NULL;

	for (char *dash = strchr(text, '-'); !rest && dash && dash - text < PID_COLUMN_MAX;
	     dash = strchr(dash + 1, '-'))
		rest = take_prefix(dash + 1, line, flag_count);
	for (char *word = text; !rest && *word && word - text < PID_COLUMN_MAX;
	     word += strcspn(word, BLANKS)) {
		skip_blanks(&word);
		rest = take_perf_prefix(word, line);
	}
	return rest;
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
	} else if (take(&at, "# entries-in-buffer/entries-written: ") && take_number(&at, &kept) &&
		   take(&at, "/") && take_number(&at, &written) && written > kept) {
		line->kind = FTRACE_OVERWRITTEN;
		line->value = written - kept;
	}
}

static void parse_after_time(char *at, struct ftrace_line *line)
{
	skip_blanks(&at);
	if (!take(&at, "PERF_RECORD_LOST")) {
		event_parse(at, line);
		return;
	}
	line->kind = FTRACE_GAP;
	at += strcspn(at, DIGITS);
	take_number(&at, &line->value);
}

/* Old systrace pages hold the trace in a JavaScript string. */
static void remove_string_ending(char *text)
{
	static const char *const endings[] = { "\\n\\", "\\n\";", "\\n\"" };
	const size_t length = strlen(text);

	for (size_t i = 0; i < COUNT_OF(endings); i++) {
		const size_t ending = strlen(endings[i]);

		if (length >= ending && !strcmp(text + length - ending, endings[i]))
			text[length - ending] = '\0';
	}
}

struct ftrace_line ftrace_parse(char *text, size_t *flag_count)
{
	struct ftrace_line line = { 0 };
	char *rest;

	remove_string_ending(text);
	/* A task's name is padded, so only a comment starts with a hash. */
	rest = *text == '#' ? NULL : take_any_prefix(text, &line, flag_count);
	if (rest) {
		if (line.kind == FTRACE_OTHER)
			parse_after_time(rest, &line);
		return line;
	}

	line = (struct ftrace_line){ .kind = FTRACE_NO_EVENT };
	parse_loss_marker(text, &line);
	if (line.kind == FTRACE_NO_EVENT && *text != '#')
		event_find_unparsed(text, &line);
	return line;
}
