// SPDX-License-Identifier: GPL-2.0-only
#include "backend/trace/replay.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

#include "backend/trace/descendants.h"
#include "backend/trace/policies.h"
#include "base/text.h"

#define DEFAULT_CLOCKS 4096
#define LINE_SIZE 4096 /* the rest of a longer line is skipped */
/* Each CPU has its own trace clock. They may differ a little, but not this much. */
#define STEP_BACK_MAX_NS (BILLION / 100)

struct replay {
	FILE *file;
	const char *origin;
	char text[LINE_SIZE];
	size_t length;
	bool ended; /* the line ended with a newline */
	bool too_long;
	bool control_bytes;
	uint64_t line_number, newlines;

	struct clock_table table;
	struct policies policies;
	struct descendants descendants;
	bool completions
		[2]; /* a _complete event was seen: for rates, for parents */
	uint64_t events, rate_events;
	uint64_t first_ns, last_ns;
	uint64_t gaps, lost;
	bool cut_off;
};

/* CR also ends a line, so adb's CR LF and CR CR LF only add empty lines. */
static bool read_line(struct replay *replay)
{
	size_t length = 0;
	int c;

	replay->line_number = replay->newlines + 1;
	replay->too_long = false;
	while ((c = getc_unlocked(replay->file)) != EOF && c != '\n' &&
	       c != '\r') {
		if (length < LINE_SIZE - 1)
			replay->text[length++] = (char)c;
		else
			replay->too_long = true;
		if (c < '\t')
			replay->control_bytes = true;
		/* A binary file, such as /dev/zero, may have no line end at all. */
		if (!c && length == LINE_SIZE - 1)
			break;
	}
	replay->text[length] = '\0';
	replay->length = length;
	replay->newlines += c == '\n';
	replay->ended = c != EOF;
	return replay->ended || length;
}

static bool starts_with(const struct replay *replay, const char *magic)
{
	return !strncmp(replay->text, magic, strlen(magic));
}

/* What to do about a file that is not text; NULL if this line may be text. */
static const char *binary_advice(const struct replay *replay)
{
	if (replay->line_number == 1) {
		if (starts_with(replay, "\027\010Dtracing"))
			return "is trace-cmd's binary format; use: trace-cmd report FILE | socstat residency --trace -";
		if (starts_with(replay, "\037\213"))
			return "is compressed, and not text; use: zcat FILE | socstat residency --trace -";
		if (starts_with(replay, "\377\376") ||
		    starts_with(replay, "\376\377"))
			return "is UTF-16; use: iconv -f UTF-16 -t UTF-8 FILE | socstat residency --trace -";
	}
	if (!replay->events && starts_with(replay, "x\234"))
		return "is compressed, and not text; record it without atrace's -z";
	if (strlen(replay->text) < replay->length)
		return "is binary, and not ftrace text; for a Perfetto trace, use: traceconv systrace FILE";
	return NULL;
}

static void set_all_unknown(struct replay *replay)
{
	for (size_t i = 0; i < SOCSTAT_CLOCK_CLASSES; i++)
		clock_table_set_unknown(&replay->table, i, replay->last_ns);
	clock_table_set_asleep(&replay->table, replay->last_ns, false);
}

/*
 * The kernel has one event before a clk change, and a _complete event after it.
 * Count the earlier one only until the trace shows that it has the later one.
 */
static bool should_count_clk_event(struct replay *replay,
				   const struct ftrace_line *line)
{
	bool *seen = &replay->completions[line->kind == FTRACE_CLK_PARENT];
	const bool repeat = line->complete && !*seen &&
			    line->kind == FTRACE_CLK_PARENT &&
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
		policies_set(&replay->policies, table, line);
		break;
	case FTRACE_DEVFREQ:
		clock_entry_set_rate(clock_table_get(table, SOCSTAT_DEVFREQ,
						     line->name, line->ns),
				     line->ns, line->value);
		break;
	case FTRACE_VENDOR:
		clock_table_set_vendor(table, line->name, line->ns,
				       (uint32_t)line->value);
		break;
	case FTRACE_CLK_PARENT:
		if (should_count_clk_event(replay, line))
			descendants_set_parent(&replay->descendants, table,
					       line);
		return;
	case FTRACE_SUSPEND:
	case FTRACE_RESUME:
		clock_table_set_asleep(table, line->ns,
				       line->kind == FTRACE_SUSPEND);
		return;
	default:
		return;
	}
	replay->rate_events++;
}

static bool replay_event(struct replay *replay, struct ftrace_line *line,
			 struct error *error)
{
	if (line->ns + STEP_BACK_MAX_NS < replay->last_ns)
		return fail(
			error,
			"%s, line %" PRIu64
			": time runs backwards by %.3f s; give one trace, with its events in order",
			replay->origin, replay->line_number,
			(double)(replay->last_ns - line->ns) / 1e9);
	if (line->ns < replay->last_ns)
		line->ns = replay->last_ns;
	replay->last_ns = line->ns;
	if (!replay->events++)
		replay->first_ns = line->ns;
	count_event(replay, line);
	return true;
}

static bool replay_line(struct replay *replay, struct error *error)
{
	const char *advice = binary_advice(replay);
	struct ftrace_line line;

	if (advice)
		return fail(error, "%s %s", replay->origin, advice);
	line = ftrace_parse(replay->text +
			    (starts_with(replay, "\357\273\277") ?
				     strlen("\357\273\277") :
				     0));
	/* A long line is either a script in an HTML page, or a truncated event. */
	if (replay->too_long && line.event)
		line.kind = line.ns ? FTRACE_MALFORMED : FTRACE_NO_EVENT;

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
			replay->origin, replay->line_number);
	case FTRACE_MALFORMED:
		replay->cut_off = !replay->ended;
		return replay->cut_off ||
		       fail(error,
			    "%s, line %" PRIu64
			    ": cannot read this %s event; mend the line or remove it",
			    replay->origin, replay->line_number, line.event);
	default:
		return replay_event(replay, &line, error);
	}
}

static bool replay_lines(struct replay *replay, struct error *error)
{
	while (read_line(replay))
		if (!replay_line(replay, error))
			return false;

	if (ferror(replay->file))
		return fail(error, "cannot read %s: %s", replay->origin,
			    strerror(errno));
	if (!replay->events)
		return fail(
			error,
			"%s %s; give the text of tracefs, trace-cmd report, atrace or systrace",
			replay->origin,
			replay->control_bytes ? "is binary" :
						"has no ftrace events");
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
		     origin,
		     replay->lost ? spell_u64(digits, replay->lost) : "some");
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

	policies_merge(&replay->policies);
	clock_table_set_asleep(&replay->table, replay->last_ns, false);
	clock_table_fill(&replay->table, replay->last_ns, model);

	/* The same trace always gets the same session ID, and others get another. */
	snprintf(session, sizeof(session), "%016" PRIx64,
		 ((replay->first_ns << 20) ^ replay->last_ns) & INT64_MAX);
	model->backend = "trace";
	model->session = model_name(model, session);
	model->loaded_ns = known(replay->first_ns);
	model->boottime_ns = known(replay->last_ns);
	model->suspended_ns = known(replay->table.paused_ns);
}

bool replay_trace(FILE *trace, const char *origin,
		  const struct counting *counting, struct model *model,
		  struct error *error)
{
	struct replay *replay = allocated(calloc(1, sizeof(*replay)));
	bool done;

	replay->file = trace;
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
	free(replay);
	return done;
}
