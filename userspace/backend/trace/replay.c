// SPDX-License-Identifier: GPL-2.0-only
#include "backend/trace/replay.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "backend/trace/clocks.h"

#define DEFAULT_CLOCKS 4096
/* Each CPU has its own trace clock. They may differ a little, but not this much. */
#define STEP_BACK_MAX_NS (BILLION / 100)

struct replay {
	const char *origin;
	struct trace_lines lines;
	size_t flag_count;

	struct clock_table table;
	struct policies policies;
	struct descendants descendants;
	bool completions[2]; /* a _complete event was seen: for rates, for parents */
	uint64_t events, rate_events;
	uint64_t first_ns, last_ns;
	uint64_t gaps, lost;
	const char *uncounted; /* the name of an event that could not be used */
	bool cut_off;
};

static void set_all_unknown(struct replay *replay)
{
	policies_forget_limits(&replay->policies, replay->last_ns);
	for (size_t i = 0; i < SOCSTAT_CLOCK_CLASSES; i++)
		clock_table_set_unknown(&replay->table, i, replay->last_ns);
	clock_table_set_asleep(&replay->table, replay->last_ns, false);
}

/*
 * The kernel has one event before a clk change, and a _complete event after it.
 * Count the earlier one only until the trace shows that it has the later one.
 */
static bool should_count_clk_event(struct replay *replay, const struct ftrace_line *line)
{
	bool *seen = &replay->completions[line->kind == FTRACE_CLK_PARENT];
	const bool repeat = line->complete && !*seen && line->kind == FTRACE_CLK_PARENT &&
			    replay->descendants.reparented;

	*seen |= line->complete;
	return line->complete == *seen && !repeat;
}

static void count_event(struct replay *replay, const struct ftrace_line *line)
{
	struct clock_table *table = &replay->table;

	switch (line->kind) {
	case FTRACE_CLK_RATE:
		if (should_count_clk_event(replay, line))
			descendants_set_rate(&replay->descendants, table, line);
		break;
	case FTRACE_CPU_FREQUENCY:
	case FTRACE_CPU_MARKER:
		policies_take(&replay->policies, table, line);
		break;
	case FTRACE_DEVFREQ:
		clock_entry_set_rate(clock_table_get(table, SOCSTAT_DEVFREQ, line->name, line->ns),
				     line->ns, line->value);
		break;
	case FTRACE_VENDOR:
		clock_table_set_vendor(table, line->name, line->ns, (uint32_t)line->value);
		break;
	case FTRACE_CLK_PARENT:
		if (should_count_clk_event(replay, line))
			descendants_set_parent(&replay->descendants, table, line);
		return;
	case FTRACE_CPU_LIMITS:
		policies_take(&replay->policies, table, line);
		return;
	case FTRACE_UNCOUNTED:
		replay->uncounted = line->event;
		return;
	case FTRACE_SUSPEND:
	case FTRACE_RESUME:
		clock_table_set_asleep(table, line->ns, line->kind == FTRACE_SUSPEND);
		return;
	default:
		return;
	}
	replay->rate_events++;
}

static bool replay_event(struct replay *replay, struct ftrace_line *line, struct error *error)
{
	if (line->ns + STEP_BACK_MAX_NS < replay->last_ns)
		return fail(
			error,
			"%s, line %" PRIu64
			": time runs backwards by %.3f s; give one trace, with its events in order",
			replay->origin, replay->lines.number,
			(double)(replay->last_ns - line->ns) / 1e9);
	if (line->ns < replay->last_ns)
		line->ns = replay->last_ns;
	replay->last_ns = line->ns;
	if (!replay->events++)
		replay->first_ns = line->ns;
	count_event(replay, line);
	return true;
}

/*
 * On a serial console, a kernel message may cut an event's line short. That does
 * no harm if the event is of no use to us, or is the message's own.
 */
static struct ftrace_line parse_line(struct replay *replay, bool *interrupted)
{
	char *text = replay->lines.text, *message;
	struct ftrace_line line;

	pasted_remove_formatting(text);
	message = pasted_kernel_message(text);
	if (message)
		*message = '\0';
	*interrupted = message && replay->events && text[strspn(text, " ")];
	line = ftrace_parse(text, &replay->flag_count);
	*interrupted &= line.event || !line.has_event_name;

	/* A long line is either a script in an HTML page, or a truncated event. */
	if (replay->lines.too_long && line.event)
		line.kind = line.ns ? FTRACE_MALFORMED : FTRACE_NO_EVENT;
	return line;
}

static bool replay_line(struct replay *replay, struct error *error)
{
	const char *advice = trace_lines_not_text(&replay->lines, replay->events);
	struct ftrace_line line;
	bool interrupted;

	if (advice)
		return fail(error, "%s %s", replay->origin, advice);
	line = parse_line(replay, &interrupted);
	if (interrupted)
		return fail(
			error,
			"%s, line %" PRIu64
			": a kernel message on the console split this event; run 'dmesg -n 1', and save it again",
			replay->origin, replay->lines.number);

	switch (line.kind) {
	case FTRACE_NO_EVENT:
		return true;
	case FTRACE_GAP:
		set_all_unknown(replay);
		/* fall through */
	case FTRACE_OVERWRITTEN:
		replay->gaps++;
		replay->lost += line.value;
		return true;
	case FTRACE_UNTIMED:
		return fail(
			error,
			"%s, line %" PRIu64
			": the timestamp is a count, and not seconds; record with the trace clock local, mono or boot",
			replay->origin, replay->lines.number);
	case FTRACE_MALFORMED:
		replay->cut_off = !replay->lines.ended;
		return replay->cut_off ||
		       fail(error,
			    "%s, line %" PRIu64
			    ": cannot read this %s event; mend the line or remove it",
			    replay->origin, replay->lines.number, line.event);
	default:
		return replay_event(replay, &line, error);
	}
}

static bool replay_lines(struct replay *replay, struct error *error)
{
	const char *why;

	while (trace_lines_next(&replay->lines))
		if (!replay_line(replay, error))
			return false;

	why = trace_lines_error(&replay->lines, &replay->cut_off);
	if (why)
		return fail(error, "cannot read %s: %s", replay->origin, why);
	why = trace_lines_other_format(&replay->lines);
	if (why && replay->events <= 1 && !replay->rate_events)
		return fail(error, "%s %s", replay->origin, why);
	if (!replay->events)
		return fail(
			error,
			"%s has no ftrace events; give the text of tracefs, trace-cmd report, perf script, atrace or systrace",
			replay->origin);
	return replay->rate_events ||
	       fail(error,
		    "%s has no frequency events among its %" PRIu64
		    "; record cpu_frequency, devfreq_frequency, clk_set_rate_complete or clock_set_rate",
		    replay->origin, replay->events);
}

static void print_warnings(const struct replay *replay)
{
	const char *origin = replay->origin;
	char digits[DIGITS_SIZE];

	if (replay->gaps)
		note("%s lost %s events, so time near a loss may be at the wrong rate; record with a larger buffer",
		     origin, replay->lost ? spell_u64(digits, replay->lost) : "some");
	if (replay->uncounted)
		note("%s has %s events that socstat can't use, so what they report is missing",
		     origin, replay->uncounted);
	clock_table_note_unused_globs(&replay->table);
	if (replay->cut_off)
		note("%s is cut off, and its last line was left out", origin);
	if (replay->descendants.reparents_without_rate)
		note("%s has clocks that changed parent (%" PRIu64
		     " times); those below them keep their old rate unless the trace showed them following",
		     origin, replay->descendants.reparents_without_rate);
}

static void fill(struct replay *replay, struct model *model)
{
	char session[DIGITS_SIZE];

	policies_merge(&replay->policies, replay->last_ns);
	clock_table_set_asleep(&replay->table, replay->last_ns, false);
	clock_table_fill(&replay->table, replay->last_ns, model);
	policies_fill_limits(&replay->policies, model);

	/* The same trace always gets the same session ID, and others get another. */
	snprintf(session, sizeof(session), "%016" PRIx64,
		 ((replay->first_ns << 20) ^ replay->last_ns) & INT64_MAX);
	model->backend = "trace";
	model->session = model_name(model, session);
	model->loaded_ns = known(replay->first_ns);
	model->boottime_ns = known(replay->last_ns);
	model->suspended_ns = known(replay->table.paused_ns);
}

bool replay_trace(int fd, const char *origin, const struct counting *counting, struct model *model,
		  struct error *error)
{
	struct replay *replay = allocated(calloc(1, sizeof(*replay)));
	bool done;

	trace_lines_open(&replay->lines, fd);
	replay->origin = origin;
	clock_table_init(&replay->table, counting, DEFAULT_CLOCKS);
	descendants_init(&replay->descendants, &replay->table);

	done = replay_lines(replay, error);
	if (done) {
		print_warnings(replay);
		fill(replay, model);
	}
	descendants_free(&replay->descendants);
	clock_table_free(&replay->table);
	trace_lines_close(&replay->lines);
	free(replay);
	return done;
}
