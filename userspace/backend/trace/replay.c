// SPDX-License-Identifier: GPL-2.0-only
#include "backend/trace/replay.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

#include "backend/trace/cascades.h"
#include "backend/trace/policies.h"
#include "base/text.h"

#define DEFAULT_CLOCKS 4096
#define LINE_SIZE 4096 /* the rest of a longer line is skipped */
/* The CPUs' own clocks may disagree a little, but not by this much. */
#define STEP_BACK_MAX_NS (BILLION / 100)

struct replay {
	FILE *file;
	const char *origin;
	char text[LINE_SIZE];
	size_t length;
	bool ended; /* the line had its end */
	bool too_long;
	bool control_bytes;
	uint64_t line_number, newlines;

	struct clock_table table;
	struct policies policies;
	struct cascades cascades;
	bool completions[2]; /* seen, of rates and of parents */
	uint64_t events, rate_events;
	uint64_t first_ns, last_ns;
	uint64_t gaps, lost;
	bool cut_off;
};

/* adb ends lines with CR LF, or CR CR LF: that only adds empty ones. */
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
		/* It is no text, and may never end. */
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

static void doubt_everything(struct replay *replay)
{
	for (size_t i = 0; i < SOCSTAT_CLOCK_CLASSES; i++)
		clock_table_set_unknown(&replay->table, i, replay->last_ns);
	clock_table_set_asleep(&replay->table, replay->last_ns, false);
}

/* Some tools record only the event before a change. It serves, failing the other. */
static bool is_best_heard(struct replay *replay, const struct ftrace_line *line)
{
	bool *seen = &replay->completions[line->kind == FTRACE_CLK_PARENT];
	const bool repeat = line->complete && !*seen &&
			    line->kind == FTRACE_CLK_PARENT &&
			    replay->cascades.switching;

	*seen |= line->complete;
	return line->complete == *seen && !repeat;
}

static void count_event(struct replay *replay, const struct ftrace_line *line)
{
	struct clock_table *table = &replay->table;

	switch (line->kind) {
	case FTRACE_CLK_RATE:
		if (is_best_heard(replay, line))
			cascades_set_rate(&replay->cascades, table, line);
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
		if (is_best_heard(replay, line))
			cascades_set_parent(&replay->cascades, table, line);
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

static bool take_event(struct replay *replay, struct ftrace_line *line,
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

static bool take_line(struct replay *replay, struct error *error)
{
	const char *advice = binary_advice(replay);
	struct ftrace_line line;

	if (advice)
		return fail(error, "%s %s", replay->origin, advice);
	line = ftrace_parse(replay->text +
			    (starts_with(replay, "\357\273\277") ?
				     strlen("\357\273\277") :
				     0));
	/* Such a line is a page's script, or has lost its fields. */
	if (replay->too_long && line.event)
		line.kind = line.ns ? FTRACE_GARBLED : FTRACE_NO_EVENT;

	switch (line.kind) {
	case FTRACE_NO_EVENT:
		return true;
	case FTRACE_GAP:
		doubt_everything(replay);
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
	case FTRACE_GARBLED:
		replay->cut_off = !replay->ended;
		return replay->cut_off ||
		       fail(error,
			    "%s, line %" PRIu64
			    ": cannot read this %s event; mend the line or remove it",
			    replay->origin, replay->line_number, line.event);
	default:
		return take_event(replay, &line, error);
	}
}

static bool take_all(struct replay *replay, struct error *error)
{
	while (read_line(replay))
		if (!take_line(replay, error))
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

static void note_doubts(const struct replay *replay)
{
	const char *origin = replay->origin;
	char digits[DIGITS_SIZE];

	if (replay->gaps)
		note("%s lost %s events, so time near a loss may be at the wrong rate; record with a larger buffer",
		     origin,
		     replay->lost ? spell_u64(digits, replay->lost) : "some");
	if (replay->cut_off)
		note("%s is cut off, and its last line was left out", origin);
	if (replay->cascades.bare_switches)
		note("%s has clocks that changed parent (%" PRIu64
		     " times); those below them keep their old rate unless the trace showed them following",
		     origin, replay->cascades.bare_switches);
}

static void fill(struct replay *replay, struct model *model)
{
	char session[DIGITS_SIZE];

	policies_merge(&replay->policies);
	clock_table_set_asleep(&replay->table, replay->last_ns, false);
	clock_table_fill(&replay->table, replay->last_ns, model);

	/* The same for the same trace, and not for a longer or another one. */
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
	cascades_init(&replay->cascades, &replay->table);

	done = take_all(replay, error);
	if (done) {
		note_doubts(replay);
		fill(replay, model);
	}
	cascades_free(&replay->cascades);
	clock_table_free(&replay->table);
	free(replay);
	return done;
}
