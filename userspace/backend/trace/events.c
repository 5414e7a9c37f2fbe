// SPDX-License-Identifier: GPL-2.0-only
/* A clock may have any name, so the fields are parsed from right to left. */
#include <ctype.h>

#include "backend/trace/ftrace.h"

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

/* A number is decimal, or hex after 0x. */
static bool parse_value(const char *word, uint64_t *value)
{
	size_t digits;

	if (strncmp(word, "0x", 2) != 0)
		return parse_u64(word, value);
	digits = strspn(word + 2, DIGITS "abcdefABCDEF");
	*value = strtoull(word, NULL, 16);
	return digits && digits <= 16 && !word[2 + digits];
}

/* Cuts " KEY=NUMBER", and whatever follows it, off @fields. A key may end in _freq. */
static bool cut_field(char *fields, const char *key, uint64_t most, uint64_t *value)
{
	char *word;

	while ((word = cut_word(fields)))
		if (take(&word, key) && (take(&word, "=") || take(&word, "_freq=")))
			return parse_value(word, value) && *value <= most;
	return false;
}

static bool cut_cpu(char *fields, struct ftrace_line *line)
{
	uint64_t cpu;

	if (!cut_field(fields, "cpu_id", FTRACE_CPUS_MAX - 1, &cpu))
		return false;
	line->cpu = (unsigned int)cpu;
	return true;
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
	return parse_value(rate, &line->value) && take_name(fields, "name=", line);
}

static bool parse_clk_parent(char *fields, struct ftrace_line *line)
{
	return cut_word(fields) && take_name(fields, "name=", line);
}

static bool parse_cpu_frequency(char *fields, struct ftrace_line *line)
{
	return cut_cpu(fields, line) && cut_field(fields, "state", UINT32_MAX, &line->value);
}

/* devlib writes a marker without a rate for a CPU that is offline. */
static bool parse_cpu_marker(char *fields, struct ftrace_line *line)
{
	if (!parse_cpu_frequency(fields, line) || !line->value)
		line->kind = FTRACE_OTHER;
	return true;
}

static bool parse_cpu_limits(char *fields, struct ftrace_line *line)
{
	return cut_cpu(fields, line) && cut_field(fields, "max", UINT32_MAX, &line->value) &&
	       cut_field(fields, "min", UINT32_MAX, &line->floor);
}

static bool parse_devfreq(char *fields, struct ftrace_line *line)
{
	if (!cut_field(fields, "freq", UINT64_MAX, &line->value))
		return false;
	trim_end(fields); /* the name is padded */
	return take_name(fields, "dev_name=", line);
}

static bool parse_kgsl(char *fields, struct ftrace_line *line)
{
	uint64_t level;

	return cut_field(fields, "freq", UINT64_MAX, &line->value) &&
	       cut_field(fields, "pwrlevel", UINT64_MAX, &level) &&
	       take_name(fields, "d_name=", line);
}

static bool parse_vendor(char *fields, struct ftrace_line *line)
{
	return cut_field(fields, "state", UINT32_MAX, &line->value) &&
	       take_name(fields, "name=", line);
}

/* It is "ACTION[N] begin" or "end", or else "action=ACTION val=N start=1" or 0. */
static bool parse_suspend(char *fields, struct ftrace_line *line)
{
	char *edge = strstr(fields, "start=");
	uint64_t start;

	if (!strstr(fields, "machine_suspend")) {
		/* trace-cmd can show only the address of the action's name. */
		line->kind = strstr(fields, "action=0x") || strstr(fields, "action=ffff") ?
				     FTRACE_UNCOUNTED :
				     FTRACE_OTHER;
		return true;
	}
	if (!edge)
		edge = cut_word(fields);
	if (!edge)
		return false;
	edge[strcspn(edge, BLANKS)] = '\0';
	take(&edge, "start=");
	if (!strcmp(edge, "begin") || !strcmp(edge, "true"))
		start = 1;
	else if (!strcmp(edge, "end") || !strcmp(edge, "false"))
		start = 0;
	else if (!parse_value(edge, &start))
		return false;
	line->kind = start ? FTRACE_SUSPEND : FTRACE_RESUME;
	return true;
}

/* clang-format off */
static const struct event {
	const char *name;
	bool (*parse)(char *fields, struct ftrace_line *line);
	enum ftrace_kind kind;
	bool complete;
} events[] = {
	{ "cpu_frequency", parse_cpu_frequency, FTRACE_CPU_FREQUENCY, true },
	{ "cpu_frequency_devlib", parse_cpu_marker, FTRACE_CPU_MARKER, true },
	{ "cpu_frequency_limits", parse_cpu_limits, FTRACE_CPU_LIMITS, true },
	{ "clock_set_rate", parse_vendor, FTRACE_VENDOR, true },
	{ "clk_set_rate", parse_clk_rate, FTRACE_CLK_RATE, false },
	{ "clk_set_rate_complete", parse_clk_rate, FTRACE_CLK_RATE, true },
	{ "clk_set_parent", parse_clk_parent, FTRACE_CLK_PARENT, false },
	{ "clk_set_parent_complete", parse_clk_parent, FTRACE_CLK_PARENT, true },
	{ "devfreq_frequency", parse_devfreq, FTRACE_DEVFREQ, true },
	{ "kgsl_pwrlevel", parse_kgsl, FTRACE_DEVFREQ, true },
	{ "suspend_resume", parse_suspend, FTRACE_SUSPEND, true },
	/* Their unit depends on the driver, or they report a measurement. */
	{ "gpu_frequency", NULL, FTRACE_UNCOUNTED, true },
	{ "intel_gpu_freq_change", NULL, FTRACE_UNCOUNTED, true },
	{ "pstate_sample", NULL, FTRACE_UNCOUNTED, true },
};
/* clang-format on */

/* tracefs's fields option writes "KEY=0x10 (16)". This removes each " (16)". */
static void remove_repeated_values(char *fields)
{
	for (char *at = strstr(fields, "=0x"); at; at = strstr(at, "=0x")) {
		char *end;

		at += strcspn(at, BLANKS);
		end = at;
		if (!take(&end, " ("))
			continue;
		end += strspn(end, "-" DIGITS);
		if (take(&end, ")"))
			memmove(at, end, strlen(end) + 1);
	}
}

/* Skips one of the words that tools put before the text that a program wrote. */
static bool skip_marker_word(char **at, bool in_marker)
{
	static const char *const words[] = {
		"tracing_mark_write:", "print:", "bprint:", "bputs:", "0:", "buf=", "str="
	};

	for (size_t i = 0; i < COUNT_OF(words); i++)
		if (take(at, words[i]))
			return true;
	/* The address of the function that wrote it. */
	if (!in_marker || !(take(at, "0x") || take(at, "ip=")))
		return false;
	*at += strcspn(*at, BLANKS);
	return true;
}

/* Moves to the event's name, or to a marker's text. Says whether it is a marker. */
static bool skip_to_name(char **at)
{
	const size_t length = strcspn(*at, ":" BLANKS);
	bool is_marker = false;

	/* perf puts the event's system first, as in power:cpu_frequency. */
	if ((*at)[length] == ':' && isalpha((unsigned char)(*at)[length + 1]))
		*at += length + 1;
	for (; skip_marker_word(at, is_marker); skip_blanks(at))
		is_marker = true;
	return is_marker;
}

void event_parse(char *text, struct ftrace_line *line)
{
	char *name = text, *colon;
	bool is_marker;

	/* trace-cmd can add the time since the last event, and perf a count of 1. */
	skip_parentheses(&name);
	take(&name, "1 ");
	skip_blanks(&name);
	is_marker = skip_to_name(&name);
	colon = strchr(name, ':');
	line->has_event_name = is_marker || colon;
	if (!colon)
		return;
	*colon = '\0';
	/* Old systrace pages end with a made-up line at time 0. */
	if (!line->ns && !strcmp(name, "trace_event_clock_sync"))
		line->kind = FTRACE_NO_EVENT;

	for (const struct event *event = events; event < events + COUNT_OF(events); event++) {
		/* Any program can write a marker that looks like a kernel's event. */
		if (strcmp(name, event->name) != 0 ||
		    (is_marker && event->kind != FTRACE_CPU_MARKER))
			continue;
		line->event = event->name;
		line->kind = event->kind;
		line->complete = event->complete;
		remove_repeated_values(colon + 1);
		if (event->parse && !event->parse(colon + 1, line))
			line->kind = FTRACE_MALFORMED;
		return;
	}
}

void event_find_unparsed(const char *text, struct ftrace_line *line)
{
	for (size_t i = 0; i < COUNT_OF(events); i++) {
		const char *at = strstr(text, events[i].name);

		if (!events[i].parse || !at || at - text < 2 ||
		    (at[-1] != ':' && strncmp(at - 2, ": ", 2) != 0) ||
		    at[strlen(events[i].name)] != ':')
			continue;
		line->kind = FTRACE_MALFORMED;
		line->event = events[i].name;
	}
}
