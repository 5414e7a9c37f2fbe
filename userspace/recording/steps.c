// SPDX-License-Identifier: GPL-2.0-only
#include <errno.h>
#include <stdio.h>

#include "base/file.h"
#include "model/interval.h"
#include "model/snapshot.h"
#include "recording/format.h"
#include "recording/recording.h"
#include "schema/parser.h"

#define SEGMENT_BYTES_LIMIT (64 << 20)
#define SESSION_SIZE 64
/* No sample is due while the system is suspended, but this long a sleep is a gap all the same. */
#define LONG_SUSPEND_NS (600 * BILLION)

/* What can be told of a sample without parsing it. */
struct stamp {
	char session[SESSION_SIZE]; /* empty if there is no sample */
	uint64_t wall_ns, boottime_ns, monotonic_ns, loaded_ns;
};

struct walk {
	struct period period;
	const struct step_visitor *visitor;
	const char *origin;
	uint64_t slack_ns; /* a longer time between samples is a gap */
	struct number covered_ns; /* the wall clock at the end of the last step */

	struct stamp last;
	struct text last_text;
	/* The step that ends at @last, until it is visited. Its end is 0 if there is none. */
	struct step open;
	struct model start; /* the sample at which it starts, or the next will; or zeroed */
	bool follows_on; /* a step ended at @last */
};

/* The recorder wrote the text, so each of these is a line of its header. */
static const char *value_of(const char *text, const char *record)
{
	const char *found = strstr(text, record);

	return found ? found + strlen(record) : "";
}

static uint64_t number_of(const char *text, const char *record)
{
	return strtoull(value_of(text, record), NULL, 10);
}

static struct stamp stamp_of(const char *text)
{
	const char *session = value_of(text, "\nsession ");
	struct stamp stamp = {
		.wall_ns = number_of(text, "\nwall_clock_ns "),
		.boottime_ns = number_of(text, "\nboottime_ns "),
		.monotonic_ns = number_of(text, "\nmonotonic_ns "),
		.loaded_ns = number_of(text, "\nloaded_ns "),
	};

	snprintf(stamp.session, SESSION_SIZE, "%.*s", (int)strcspn(session, "\n"), session);
	return stamp;
}

static bool parse_last(const struct walk *walk, struct model *model)
{
	char *copy = allocated(strdup(walk->last_text.data));
	struct error error;
	const bool done = snapshot_parse(copy, strlen(copy), walk->origin, model, &error);

	if (!done)
		note("%s; that sample is skipped", error.text);
	free(copy);
	return done;
}

static uint64_t earlier_by(uint64_t ns, uint64_t length)
{
	return ns > length ? ns - length : 0;
}

static void report_gap(const struct walk *walk, uint64_t start_ns, uint64_t end_ns, bool counted)
{
	const struct gap gap = { .start_ns = start_ns,
				 .end_ns = known(end_ns > start_ns ? end_ns : start_ns),
				 .counted = known(counted) };

	if (walk->visitor->gap)
		walk->visitor->gap(&gap, walk->visitor->context);
}

/* Visits the open step, if there is one. */
static void close_step(struct walk *walk)
{
	struct model totals = { 0 }, interval = { 0 };
	struct step step = walk->open;

	if (!step.end_ns)
		return;
	walk->open.end_ns = 0;
	walk->follows_on = parse_last(walk, &totals) && interval_is_forward(&walk->start, &totals);
	if (walk->follows_on) {
		if (!walk->visitor->skips_intervals)
			interval_advance(&interval, &walk->start, &totals);
		step.interval = &interval;
		step.earlier = step.starts_session ? NULL : &walk->start;
		step.totals = &totals;
		walk->visitor->step(&step, walk->visitor->context);
	}
	model_free(&interval);
	model_free(&walk->start);
	walk->start = totals;
}

/* The next step won't follow on from the last. */
static void break_off(struct walk *walk)
{
	close_step(walk);
	walk->follows_on = false;
}

/* No step ends at the next sample. */
static void skip_sample(struct walk *walk)
{
	break_off(walk);
	model_free(&walk->start);
}

/* The times of the step that ends at @now. */
static struct step time_step(const struct walk *walk, const struct stamp *now)
{
	const struct stamp *last = &walk->last;
	struct step step = { .end_ns = now->wall_ns,
			     .starts_session = strcmp(now->session, last->session) != 0 };
	uint64_t length = earlier_by(now->boottime_ns,
				     step.starts_session ? now->loaded_ns : last->boottime_ns);

	/* A saved snapshot's own time may run faster than the wall clock of its recorder. */
	if (!step.starts_session && now->wall_ns - last->wall_ns < length)
		length = now->wall_ns - last->wall_ns;
	step.start_ns = earlier_by(now->wall_ns, length);
	step.spans_gap = length > walk->slack_ns &&
			 (step.starts_session || length > LONG_SUSPEND_NS ||
			  now->monotonic_ns - last->monotonic_ns > walk->slack_ns);
	return step;
}

/* What grew over a gap can't be split, so all of such a step must be in the window. */
static bool is_in_period(const struct period *period, const struct step *step)
{
	const uint64_t middle_ns = step->start_ns + (step->end_ns - step->start_ns) / 2;

	if (period->since.known &&
	    (step->spans_gap ? step->start_ns : middle_ns) < period->since.value)
		return false;
	return !period->until.known || (step->spans_gap ? step->end_ns <= period->until.value :
							  middle_ns < period->until.value);
}

/* Reports what lies between the last step and @step, and any gap within @step. */
static void lead_up_to(struct walk *walk, const struct step *step)
{
	const uint64_t last_ns = walk->last.wall_ns;
	struct number *covered = &walk->covered_ns;

	if (step->starts_session) {
		break_off(walk);
		/* After a step, even a short time without the module is a gap. */
		if (covered->known &&
		    (step->start_ns > covered->value || covered->value == last_ns))
			report_gap(walk, covered->value, step->start_ns, false);
	} else {
		/* No total changes, but an episode must not have its ends by different clocks. */
		if (step->end_ns < last_ns || step->start_ns > last_ns + walk->slack_ns) {
			note("the wall clock jumped from %s to %s", wall_clock_text(last_ns).text,
			     wall_clock_text(step->start_ns).text);
			break_off(walk);
			if (covered->value == last_ns)
				*covered = known(step->start_ns);
		}
		if (!walk->follows_on && covered->known &&
		    step->start_ns > covered->value + walk->slack_ns)
			report_gap(walk, covered->value, step->start_ns, false);
	}
	if (step->spans_gap)
		report_gap(walk, step->start_ns, step->end_ns, true);
	*covered = known(step->end_ns);
}

/*
 * Some totals also grew before the session of @now began: since the last sample, or since the
 * boot. That can't be split either.
 */
static bool counts_from_outside(const struct walk *walk, const struct stamp *now)
{
	const uint64_t boot_ns = earlier_by(now->wall_ns, now->boottime_ns);
	const uint64_t since_ns = earlier_by(walk->period.since.value, walk->slack_ns);

	return boot_ns < since_ns && walk->last.wall_ns < since_ns;
}

/* Makes @step the open one, or its last part. */
static void add_step(struct walk *walk, struct step step, const struct stamp *now)
{
	lead_up_to(walk, &step);
	step.follows_on = walk->follows_on;
	if (walk->open.end_ns) {
		step.follows_on = walk->open.follows_on;
		step.start_ns = walk->open.start_ns;
	} else if (step.starts_session && counts_from_outside(walk, now)) {
		model_free(&walk->start);
		walk->start.session = pool_copy(&walk->start.pool, now->session);
		walk->start.boottime_ns = known(now->loaded_ns);
	} else if (!walk->start.session && !parse_last(walk, &walk->start)) {
		return;
	}
	walk->open = step;
	walk->follows_on = true;
}

/* Steps add up to the same when joined, unless an object was born, restarted or ended. */
static bool can_be_joined(const struct walk *walk, const struct step *step, const char *text)
{
	return walk->visitor->stride_ns && !step->starts_session && !step->spans_gap &&
	       (walk->visitor->skips_intervals ||
		records_only_grew(&model_kind, walk->last_text.data, text));
}

static void take(struct text *text, uint64_t interval_ns, void *context)
{
	const struct stamp now = stamp_of(text_string(text));
	struct walk *walk = context;
	bool stands_alone = true;
	struct step step;

	walk->slack_ns = 2 * interval_ns + BILLION;
	step = time_step(walk, &now);
	/* The first sample only starts a step, as does one that is older than the last. */
	if (*walk->last.session && is_in_period(&walk->period, &step) &&
	    (step.starts_session || now.boottime_ns >= walk->last.boottime_ns)) {
		stands_alone = !can_be_joined(walk, &step, text->data);
		if (stands_alone)
			close_step(walk);
		add_step(walk, step, &now);
	} else {
		skip_sample(walk);
	}
	walk->last = now;
	walk->last_text.length = 0;
	text_add(&walk->last_text, text->data);
	text_string(&walk->last_text);
	if (stands_alone || walk->open.end_ns - walk->open.start_ns >= walk->visitor->stride_ns)
		close_step(walk);
}

static bool read_segment(const char *folder, const struct segment *segment, const char **origin,
			 take_sample *taker, void *context, struct error *error)
{
	struct text path = { 0 }, data = { 0 };
	bool done = true;

	text_printf(&path, "%s/%s", folder, segment->name);
	*origin = text_string(&path);
	if (file_read(path.data, SEGMENT_BYTES_LIMIT, &data))
		done = samples_read(data.data, data.length, path.data, taker, context, error);
	else if (errno == EACCES)
		done = fail(error,
			    "no permission to read %s; run as root, or as the recorder's user",
			    path.data);
	else if (errno != ENOENT) /* the recorder removes old segments */
		note("cannot read %s: %s; its samples are skipped", path.data, strerror(errno));
	*origin = folder;
	text_free(&path);
	text_free(&data);
	return done;
}

static bool overlaps(const struct segments *segments, size_t at, struct period period)
{
	const struct segment *segment = at < segments->count ? segments->items[at] : NULL;

	return segment &&
	       (!period.since.known ||
		segment->start_seconds + SEGMENT_SECONDS >= period.since.value / BILLION) &&
	       (!period.until.known || segment->start_seconds <= period.until.value / BILLION);
}

static void finish(struct walk *walk)
{
	const uint64_t now = wall_clock_ns(), until = walk->period.until.value;
	const uint64_t end_ns = until < now ? until : now;

	skip_sample(walk);
	if (walk->slack_ns && walk->covered_ns.known &&
	    end_ns > walk->covered_ns.value + walk->slack_ns)
		report_gap(walk, walk->covered_ns.value, end_ns, false);
	text_free(&walk->last_text);
}

bool steps_walk(const char *folder, struct period period, const struct step_visitor *visitor,
		struct error *error)
{
	struct walk walk = {
		.period = period, .visitor = visitor, .origin = folder, .covered_ns = period.since
	};
	struct segments segments = { 0 };
	struct pool pool = { 0 };
	bool done = true;

	if (!segments_list(folder, &pool, &segments))
		return fail(error, "cannot read the recording %s: %s", folder, strerror(errno));
	for (size_t at = 0; at < segments.count && done; at++) {
		/* A step at either end of the window may have a sample in the next segment. */
		if (overlaps(&segments, at - 1, period) || overlaps(&segments, at, period) ||
		    overlaps(&segments, at + 1, period)) {
			done = read_segment(folder, segments.items[at], &walk.origin, take, &walk,
					    error);
		} else {
			skip_sample(&walk);
			*walk.last.session = '\0';
		}
	}
	finish(&walk);
	pool_free(&pool);
	return done;
}

static void note_extent(struct text *text, uint64_t interval_ns, void *context)
{
	struct period *extent = context;

	(void)interval_ns;
	extent->until = known(stamp_of(text_string(text)).wall_ns);
	if (!extent->since.known)
		extent->since = extent->until;
}

struct period steps_extent(const char *folder)
{
	struct period first = { 0 }, last = { 0 };
	struct segments segments = { 0 };
	struct pool pool = { 0 };
	struct error error;
	const char *origin;
	const bool was_muted = notes_mute(true);

	segments_list(folder, &pool, &segments);
	for (size_t at = 0; at < segments.count && !first.since.known; at++)
		read_segment(folder, segments.items[at], &origin, note_extent, &first, &error);
	for (size_t at = segments.count; at && !last.until.known; at--)
		read_segment(folder, segments.items[at - 1], &origin, note_extent, &last, &error);
	notes_mute(was_muted);
	pool_free(&pool);
	return (struct period){ first.since, last.until };
}

bool steps_explain_none(const char *folder, struct error *error)
{
	const struct period extent = steps_extent(folder);

	if (!extent.since.known)
		return fail(
			error,
			"%s is a folder with no recording in it; 'socstat record --output %s' makes one",
			folder, folder);
	return fail(error, "%s has no two samples in that window; it runs from %s to %s", folder,
		    wall_clock_text(extent.since.value).text,
		    wall_clock_text(extent.until.value).text);
}
