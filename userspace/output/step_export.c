// SPDX-License-Identifier: GPL-2.0-only
/* The figures of each step of a recording: as CSV, or as a timeline in Chrome's JSON. */
#include "base/file.h"
#include "output/json.h"
#include "output/output.h"

#define PRINT_BYTES 65536
/* Processes and threads are only how that format groups its tracks. */
#define EPISODES_PROCESS 1
#define FIGURES_PROCESS 2

/* A counter, or a row of slices. */
struct track {
	const char *name;
	uint64_t thread;
	/* Of a counter. */
	double value;
	uint64_t known_at; /* the number of the last step that had it */
	uint64_t unknown_since_ns; /* or 0 */
};

struct track_list {
	SET_OF(struct track);
};

struct exporter {
	const struct export *export;
	void (*write_step)(struct exporter *exporter);
	struct text out, name;
	struct model sum; /* of the steps that will be written as one */
	uint64_t start_ns, end_ns, steps;
	struct wall_clock_text start, end;
	bool has_relative;

	struct episodes episodes;
	struct track_list counters, rows;
	struct pool pool;
};

static void flush_step(struct exporter *exporter)
{
	if (!sum_finish(&exporter->sum))
		return;
	exporter->steps++;
	exporter->write_step(exporter);
	model_free(&exporter->sum);
	if (exporter->out.length >= PRINT_BYTES)
		print_text(&exporter->out);
}

static void add_step(const struct step *step, void *context)
{
	struct exporter *exporter = context;

	if (!step->follows_on || step->spans_gap)
		flush_step(exporter);
	if (exporter->episodes.take)
		episodes_add_step(step, &exporter->episodes);
	/* On a timeline, the mean over a gap would look like readings. */
	if (exporter->episodes.take && step->spans_gap)
		return;
	if (!exporter->sum.session)
		exporter->start_ns = step->start_ns;
	exporter->end_ns = step->end_ns;
	sum_add_step(step, &exporter->sum);
	/* Samples come a little early or late, so half a step short is long enough. */
	if (step->end_ns + (step->end_ns - step->start_ns) / 2 >=
		    exporter->start_ns + exporter->export->step_ns ||
	    step->spans_gap)
		flush_step(exporter);
}

static void walk(struct exporter *exporter, void (*gap)(const struct gap *gap, void *context))
{
	const struct export *export = exporter->export;
	const struct step_visitor visitor = { .step = add_step, .gap = gap, .context = exporter };
	struct error error;

	if (!steps_walk(export->folder, export->period, &visitor, &error))
		die("%s", error.text);
	flush_step(exporter);
	if (!exporter->steps && !recording_explain_no_step(export->folder, &error))
		die("%s", error.text);
}

/* A spreadsheet would run a cell that starts like a formula, even in quotes. */
static void add_cell(struct text *out, const char *cell)
{
	const bool is_quoted = strpbrk(cell, ",;\"\r\n");

	text_add(out, is_quoted ? ",\"" : ",");
	if (*cell && strchr("=+-@\t\r", *cell))
		text_add(out, "'");
	for (; *cell; cell++) {
		if (*cell == '"')
			text_add(out, "\"");
		text_add_bytes(out, cell, 1);
	}
	text_add(out, is_quoted ? "\"" : "");
}

static void add_row(void *context, const struct result *result, const char *name)
{
	struct exporter *exporter = context;

	text_printf(&exporter->out, "%s,%s", exporter->start.text, exporter->end.text);
	exporter->has_relative |= result->relative;
	add_cell(&exporter->out, result->subject->name);
	add_cell(&exporter->out, name);
	text_printf(&exporter->out, ",%s,%.15g\n", unit_name(result->unit), result->value);
}

static void write_rows(struct exporter *exporter)
{
	exporter->start = wall_clock_iso(exporter->start_ns);
	exporter->end = wall_clock_iso(exporter->end_ns);
	figure_list_walk(&exporter->sum, &exporter->export->selection, add_row, exporter);
}

void export_print_csv(const struct export *export)
{
	struct exporter exporter = { .export = export, .write_step = write_rows };

	text_add(&exporter.out, "start,end,subject,figure,unit,value\n");
	walk(&exporter, NULL);
	print_text(&exporter.out);
	if (exporter.has_relative)
		note("the energy and power of clocks and cgroups are from the kernel's model, which is only relative");
}

/* Leaves the event's "args" open. */
static void begin_event(struct text *out, const char *phase, const char *name, uint64_t process,
			uint64_t thread, struct period period)
{
	text_add(out, ",\n{");
	json_add_string(out, "ph", phase);
	json_add_string(out, "name", name);
	json_add_u64(out, "pid", process);
	json_add_u64(out, "tid", thread);
	if (period.since.known)
		json_add_u64(out, "ts", period.since.value / 1000);
	if (period.until.known)
		json_add_u64(out, "dur", period.until.value / 1000 - period.since.value / 1000);
	text_add(out, ",\"args\":{");
}

static int by_name(const void *context, const void *left, const void *right)
{
	(void)context;
	return strcmp(((const struct track *)left)->name, ((const struct track *)right)->name);
}

static struct track *find_track(struct exporter *exporter, struct track_list *list,
				const char *name, bool adds)
{
	struct track *track;
	size_t at;

	if (set_locate(as_set(list), by_name, NULL, &(struct track){ .name = name }, &at))
		return list->items[at];
	if (!adds)
		return NULL;
	track = pool_take(&exporter->pool, sizeof(*track));
	*track = (struct track){ .name = pool_copy(&exporter->pool, name), .value = NAN };
	set_insert(&exporter->pool, list, at, track);
	return track;
}

/* @text may be NULL. */
static void add_slice(struct exporter *exporter, const char *row, const char *name,
		      uint64_t start_ns, uint64_t end_ns, const char *text)
{
	struct track *track = find_track(exporter, &exporter->rows, row, true);
	struct text *out = &exporter->out;

	if (!track->thread) {
		track->thread = FIGURES_PROCESS + exporter->rows.count;
		begin_event(out, "M", "thread_name", EPISODES_PROCESS, track->thread,
			    (struct period){ 0 });
		json_add_string(out, "name", row);
		text_add(out, "}}");
	}
	begin_event(
		out, "X", name, EPISODES_PROCESS, track->thread,
		(struct period){ known(start_ns), known(end_ns > start_ns ? end_ns : start_ns) });
	if (text)
		json_add_string(out, "text", text);
	text_add(out, "}}");
}

/* Like episodes never overlap, so each kind, subject and owner has one row. */
static void add_episode(const struct episode *episode, void *context)
{
	const struct finding_row *row = episode->row;
	struct text name = { 0 }, track = { 0 }, text = { 0 };

	if (!episode_is_listed(episode))
		return;
	text_add(&name, row->condition ?: row->kind);
	if (row->flags & FINDING_BY_OWNER && episode->owner)
		text_printf(&name, " by %s", episode->owner);
	text_printf(&track, "%s %s", episode->subject, text_string(&name));
	/* A slice may be longer, since it has all of the steps in which the episode held. */
	text_printf(&text, "For %s%s: ", row->flags & FINDING_SAMPLED ? "up to " : "",
		    format_length(episode->held_ns / 1e9).text);
	episode_describe(&text, episode);
	add_slice(context, text_string(&track), name.data, episode->start_ns, episode->end_ns,
		  text_string(&text));
	text_free(&name);
	text_free(&track);
	text_free(&text);
}

static void add_gap(const struct gap *gap, void *exporter)
{
	add_slice(exporter, "gaps", "gap", gap->start_ns, gap->end_ns.value,
		  "The recording has no samples here, so the counters mean nothing.");
}

static void add_value(struct exporter *exporter, struct track *counter, uint64_t ns, double value)
{
	begin_event(&exporter->out, "C", counter->name, FIGURES_PROCESS, FIGURES_PROCESS,
		    (struct period){ .since = known(ns) });
	json_add_double(&exporter->out, "value", value);
	text_add(&exporter->out, "}}");
	counter->value = value;
}

/* A counter holds its last value, so a slice has to say that it is not known. */
static void end_unknown(struct exporter *exporter, struct track *counter, uint64_t ns)
{
	if (counter->unknown_since_ns)
		add_slice(exporter, counter->name, "unknown", counter->unknown_since_ns, ns, NULL);
	counter->unknown_since_ns = 0;
}

static void add_figure(void *context, const struct result *result, const char *name)
{
	const struct subject *subject = result->subject;
	struct exporter *exporter = context;
	struct track *counter;

	if (!(result->figure->flags & FIGURE_MAIN))
		return;
	exporter->name.length = 0;
	text_printf(&exporter->name, "%s %s (%s%s)", subject->name, name, unit_name(result->unit),
		    result->relative ? ", relative" : "");
	/* Hundreds of them stay at zero, so those start with their first other value. */
	counter = find_track(exporter, &exporter->counters, text_string(&exporter->name),
			     result->value != 0);
	if (!counter)
		return;
	end_unknown(exporter, counter, exporter->start_ns);
	if (result->value != counter->value)
		add_value(exporter, counter, exporter->start_ns, result->value);
	counter->known_at = exporter->steps;
}

static void write_counters(struct exporter *exporter)
{
	figure_list_walk(&exporter->sum, &exporter->export->selection, add_figure, exporter);
	foreach(struct track *, counter, &exporter->counters)
		if (counter->known_at + 1 == exporter->steps && counter->value != 0)
			counter->unknown_since_ns = exporter->start_ns;
}

void export_print_perfetto(const struct export *export)
{
	struct exporter exporter = { .export = export,
				     .write_step = write_counters,
				     .episodes = { .take = add_episode, .context = &exporter } };

	text_printf(
		&exporter.out,
		"{\"traceEvents\":[\n"
		"{\"ph\":\"M\",\"name\":\"process_name\",\"pid\":%d,\"args\":{\"name\":\"Episodes\"}},\n"
		"{\"ph\":\"M\",\"name\":\"process_name\",\"pid\":%d,\"args\":{\"name\":\"Figures\"}}",
		EPISODES_PROCESS, FIGURES_PROCESS);
	walk(&exporter, add_gap);
	episodes_finish(&exporter.episodes);
	/* The last step's values would otherwise have no length. */
	foreach(struct track *, counter, &exporter.counters) {
		end_unknown(&exporter, counter, exporter.end_ns);
		if (counter->known_at == exporter.steps)
			add_value(&exporter, counter, exporter.end_ns, counter->value);
	}
	text_add(&exporter.out, "\n]}\n");
	print_text(&exporter.out);
	text_free(&exporter.name);
	pool_free(&exporter.pool);
}
