// SPDX-License-Identifier: GPL-2.0-only
#include <errno.h>

#include "base/file.h"
#include "model/interval.h"
#include "model/peaks.h"
#include "model/snapshot.h"
#include "recording/format.h"
#include "recording/recording.h"
#include "schema/parser.h"

/* No sample is due while the system is suspended, but this long a sleep is a gap all the same. */
#define LONG_SUSPEND_NS (600 * BILLION)

struct walk {
	struct period period;
	const struct step_visitor *visitor;
	const char *origin;
	uint64_t slack_ns; /* a longer time between samples is a gap */
	struct number covered_ns; /* the wall clock at the end of the last step */
	struct stamp visited; /* the sample there */
	uint64_t dated_ns; /* of the last sample that had a date; or 0 */
	/* In this segment: the times that the steps cover, and whether any is missing. */
	struct period taken;
	bool has_skipped;

	struct stamp last;
	struct text last_text;
	/* The step that ends at @last, until it is visited. Its end is 0 if there is none. */
	struct step open;
	struct model start; /* the sample at which it starts, or the next will; or zeroed */
	struct peaks peaks; /* of the samples in the open step */
	bool follows_on; /* a step ended at @last */
};

static bool parse_last(const struct walk *walk, struct model *model)
{
	char *copy = allocated(strdup(walk->last_text.data));
	struct error error;
	const bool done = snapshot_parse(copy, strlen(copy), walk->origin, model, &error);

	if (!done)
		note("%s; that sample is skipped", error.text);
	else if (walk->visitor->is_public_only)
		model_withhold_counters(model);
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
		peaks_move(&walk->peaks, &interval);
		model_settle(&interval);
		step.interval = &interval;
		step.earlier = step.starts_session ? NULL : &walk->start;
		step.totals = &totals;
		walk->visitor->step(&step, walk->visitor->context);
	}
	peaks_free(&walk->peaks);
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
	walk->has_skipped = true;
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

static bool goes_by_date(struct period period)
{
	return is_dated(period.since.known ? period.since.value : period.until.value);
}

/*
 * What grew over a gap can't be split, so all of such a step must be in the window. A step with
 * no date stands where the last date was seen.
 */
static bool is_in_period(const struct walk *walk, const struct step *step)
{
	const struct step placed = { .start_ns = walk->dated_ns, .end_ns = walk->dated_ns };
	const struct period *period = &walk->period;
	uint64_t middle_ns;

	if (!is_dated(step->end_ns) && walk->dated_ns && goes_by_date(*period))
		step = &placed;
	middle_ns = step->start_ns + (step->end_ns - step->start_ns) / 2;
	if (period->since.known &&
	    (step->spans_gap ? step->start_ns : middle_ns) < period->since.value)
		return false;
	return !period->until.known || (step->spans_gap ? step->end_ns <= period->until.value :
							  middle_ns < period->until.value);
}

/* Whether the board rebooted since the last step, and the wall clock can't say for how long. */
static bool lost_time_in_reboot(const struct walk *walk, const struct step *step,
				const struct stamp *now)
{
	const struct stamp *visited = &walk->visited;
	const uint64_t shift_ns =
		(now->wall_ns - now->boottime_ns) - (visited->wall_ns - visited->boottime_ns);

	if (!*visited->session || !strcmp(visited->session, now->session) ||
	    (shift_ns + walk->slack_ns <= 2 * walk->slack_ns &&
	     now->loaded_ns >= visited->boottime_ns))
		return false;
	return !is_dated(visited->wall_ns) || !is_dated(now->wall_ns) ||
	       (step->start_ns + walk->slack_ns < visited->wall_ns &&
		now->wall_ns < visited->wall_ns);
}

static void report_reboot(const struct walk *walk, const struct step *step)
{
	const uint64_t last_ns = walk->visited.wall_ns;
	const struct gap gap = { .start_ns = last_ns,
				 .end_ns = known(last_ns),
				 .counted = known(false),
				 .resumed_ns = known(step->start_ns) };

	if (is_dated(step->start_ns) == is_dated(last_ns) && step->start_ns < last_ns)
		note("the wall clock jumped from %s to %s at a reboot; this window has both boots",
		     wall_clock_text(last_ns).text, wall_clock_text(step->start_ns).text);
	if (walk->visitor->gap)
		walk->visitor->gap(&gap, walk->visitor->context);
}

/* Reports what lies between the last step and @step, and any gap within @step. */
static void lead_up_to(struct walk *walk, const struct step *step, const struct stamp *now)
{
	const bool resumes = !walk->follows_on && !strcmp(walk->visited.session, now->session) &&
			     step->end_ns < walk->visited.wall_ns;
	const uint64_t last_ns = resumes ? walk->visited.wall_ns : walk->last.wall_ns;
	struct number *covered = &walk->covered_ns;

	if (lost_time_in_reboot(walk, step, now)) {
		break_off(walk);
		report_reboot(walk, step);
	} else if (step->starts_session) {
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
	walk->visited = *now;
	if (!walk->taken.since.known || step->start_ns < walk->taken.since.value)
		walk->taken.since = known(step->start_ns);
	if (step->end_ns > walk->taken.until.value)
		walk->taken.until = known(step->end_ns);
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
	lead_up_to(walk, &step, now);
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

static void take(const struct sample *sample, void *context)
{
	const struct stamp now = sample->stamp;
	struct walk *walk = context;
	bool stands_alone = true;
	struct step step;

	walk->slack_ns = 2 * sample->interval_ns + BILLION;
	step = time_step(walk, &now);
	/* The first sample only starts a step, as does one that is older than the last. */
	if (*walk->last.session && is_in_period(walk, &step) &&
	    (step.starts_session || now.boottime_ns >= walk->last.boottime_ns)) {
		stands_alone = !can_be_joined(walk, &step, sample->text);
		if (stands_alone)
			close_step(walk);
		add_step(walk, step, &now);
		if (walk->open.end_ns && !step.spans_gap && !walk->visitor->skips_intervals)
			peaks_add_text(&walk->peaks, sample->text, step.end_ns - step.start_ns);
	} else {
		skip_sample(walk);
	}
	walk->last = now;
	walk->dated_ns = is_dated(now.wall_ns) ? now.wall_ns : walk->dated_ns;
	walk->last_text.length = 0;
	text_add(&walk->last_text, sample->text);
	text_string(&walk->last_text);
	if (stands_alone || walk->open.end_ns - walk->open.start_ns >= walk->visitor->stride_ns)
		close_step(walk);
}

static bool overlaps(const struct segment *segment, struct period period)
{
	return !*segment->name ||
	       ((!period.since.known ||
		 segment->start_seconds + SEGMENT_SECONDS >= period.since.value / BILLION) &&
		(!period.until.known || segment->start_seconds <= period.until.value / BILLION));
}

/* Says for each segment whether it may have a step of the window. The caller frees it. */
static bool *choose_segments(const struct segments *segments, struct period period)
{
	bool *wanted = allocated(calloc(segments->count + 1, sizeof(*wanted)));
	const struct period start = { period.since, period.since };
	const struct segment *dated = NULL;
	size_t first = 0;

	for (size_t at = 0; at < segments->count; at++) {
		const struct segment *segment = segments->items[at];

		if (is_dated(segment->start_seconds * BILLION))
			dated = segment;
		else if (period.since.known && overlaps(segment, start) && !goes_by_date(period))
			first = at;
		if (!overlaps(dated && goes_by_date(period) ? dated : segment, period))
			continue;
		/* A step at either end of the window may have a sample in the next segment. */
		wanted[at] = wanted[at + 1] = true;
		if (at &&
		    (!period.since.known ||
		     segment->start_seconds * BILLION >= period.since.value || segment != dated))
			wanted[at - 1] = true;
	}
	/* Each boot of a board with no date repeats the same times. The last one is meant. */
	memset(wanted, false, first);
	return wanted;
}

static void finish(struct walk *walk)
{
	const uint64_t now = wall_clock_ns(), until = walk->period.until.value;
	const uint64_t end_ns = until < now ? until : now;

	skip_sample(walk);
	if (walk->slack_ns && walk->covered_ns.known &&
	    end_ns > walk->covered_ns.value + walk->slack_ns &&
	    is_dated(end_ns) == is_dated(walk->covered_ns.value))
		report_gap(walk, walk->covered_ns.value, end_ns, false);
	text_free(&walk->last_text);
}

static bool skip_by_bookmark(struct walk *walk, const struct bookmark *key)
{
	const struct step_visitor *visitor = walk->visitor;
	const struct bookmark *mark = visitor->recall(key, visitor->context);
	size_t used;

	if (!mark)
		return false;
	model_free(&walk->start);
	walk->last_text.length = 0;
	gzip_read(&walk->last_text, mark->sample.data, mark->sample.length, SIZE_MAX, &used);
	walk->last = walk->visited = stamp_of(text_string(&walk->last_text));
	walk->covered_ns = known(walk->last.wall_ns);
	walk->dated_ns = is_dated(walk->last.wall_ns) ? walk->last.wall_ns : walk->dated_ns;
	walk->slack_ns = mark->slack_ns;
	return true;
}

/* The steps that end in a segment are the same for every window that has them and the one before. */
static bool walk_with_bookmarks(struct walk *walk, const char *folder,
				const struct segment *previous, const struct segment *segment,
				struct error *error)
{
	struct bookmark mark = { .id = { segment->number, segment->start_seconds, segment->bytes,
					 previous->number, previous->bytes } };
	bool done;

	if (walk->follows_on && skip_by_bookmark(walk, &mark))
		return true;
	walk->has_skipped = !walk->follows_on;
	walk->taken = (struct period){ 0 };
	done = segment_read(folder, segment, take, walk, error);
	close_step(walk);
	if (done && walk->follows_on && !walk->has_skipped && walk->taken.since.known) {
		mark.steps = walk->taken;
		mark.slack_ns = walk->slack_ns;
		gzip_write(&mark.sample, &walk->last_text, GZIP_FAST);
	}
	walk->visitor->end_segment(&mark, walk->visitor->context);
	return done;
}

bool steps_walk(const char *folder, struct period period, const struct step_visitor *visitor,
		struct error *error)
{
	struct walk walk = {
		.period = period, .visitor = visitor, .origin = folder, .covered_ns = period.since
	};
	struct segments segments = { 0 };
	struct pool pool = { 0 };
	bool done = true, *wanted;

	if (!segments_list(folder, &pool, &segments))
		return fail(error, "cannot read the recording %s: %s", folder, strerror(errno));
	wanted = choose_segments(&segments, period);
	for (size_t at = 0; at < segments.count && done; at++) {
		const struct segment *segment = segments.items[at];

		if (visitor->is_cancelled && *visitor->is_cancelled) {
			done = fail(error, "the reading was cancelled");
		} else if (!wanted[at]) {
			skip_sample(&walk);
			*walk.last.session = '\0';
			if (is_dated(segment->start_seconds * BILLION))
				walk.dated_ns = segment->start_seconds * BILLION;
		} else if (visitor->recall) {
			done = walk_with_bookmarks(&walk, folder, segments.items[at - !!at],
						   segment, error);
		} else {
			done = segment_read(folder, segment, take, &walk, error);
		}
	}
	finish(&walk);
	free(wanted);
	pool_free(&pool);
	return done;
}
