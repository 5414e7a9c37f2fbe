// SPDX-License-Identifier: GPL-2.0-only
#include "recording/steps.h"

#include <errno.h>
#include <zlib.h>

#include "base/file.h"
#include "base/wall_clock.h"
#include "model/interval.h"
#include "model/snapshot.h"
#include "recording/folder.h"
#include "recording/samples.h"

#define SEGMENT_BYTES_LIMIT (64 << 20)
#define SESSION_SIZE 64
/* No sample is due while the system is suspended, but this long a sleep is a gap all the same. */
#define LONG_SUSPEND_NS (600 * BILLION)

/* What can be told of a sample without parsing it. */
struct stamp {
	char session[SESSION_SIZE]; /* empty if there is no sample */
	uint64_t wall_ns, boottime_ns, monotonic_ns, loaded_ns;
	uLong caps; /* a checksum of who holds each cap, and of how many there have been */
};

struct walk {
	struct period period;
	const struct step_visitor *visitor;
	const char *origin;
	uint64_t slack_ns; /* a longer time between samples is a gap */

	struct stamp last;
	struct text last_text;
	struct model anchor; /* the sample at which the open step began */
	bool is_open; /* a step runs from @anchor to @last */
	uint64_t open_ns; /* its length */
	bool follows_on, spans_gap;
	struct number covered_ns; /* the wall clock at the end of the last step */
};

/* The recorder wrote the text, so each of these is a line of its header. */
static const char *value_of(const char *text, const char *record)
{
	const char *found = strstr(text, record);

	return found ? found + strlen(record) : "";
}

static struct stamp stamp_of(struct text *sample)
{
	const char *text = text_string(sample), *session = value_of(text, "\nsession ");
	struct stamp stamp = {
		.wall_ns = strtoull(value_of(text, "\nwall_clock_ns "), NULL, 10),
		.boottime_ns = strtoull(value_of(text, "\nboottime_ns "), NULL, 10),
		.monotonic_ns = strtoull(value_of(text, "\nmonotonic_ns "), NULL, 10),
		.loaded_ns = strtoull(value_of(text, "\nloaded_ns "), NULL, 10),
	};
	const size_t length = strcspn(session, "\n");

	memcpy(stamp.session, session, length < SESSION_SIZE ? length : SESSION_SIZE - 1);
	return stamp;
}

static uLong checksum_caps(const char *text)
{
	uLong sum = 0;

	while ((text = strstr(text, "\nclock_causes "))) {
		const size_t length = 1 + strcspn(text + 1, "\n");

		sum = crc32(sum, (const Bytef *)text, length);
		text += length;
	}
	return sum;
}

static bool parse_last(const struct walk *walk, struct model *model)
{
	struct text copy = { 0 };
	struct error error;
	bool done;

	text_add_bytes(&copy, walk->last_text.data, walk->last_text.length);
	done = snapshot_parse(copy.data, copy.length, walk->origin, model, &error);
	if (!done)
		note("%s; that sample is skipped", error.text);
	text_free(&copy);
	return done;
}

static void report_gap(const struct walk *walk, uint64_t start_ns, uint64_t end_ns, bool counted)
{
	const struct gap gap = { .start_ns = start_ns,
				 .end_ns = known(end_ns > start_ns ? end_ns : start_ns),
				 .counted = known(counted) };

	if (walk->visitor->gap)
		walk->visitor->gap(&gap, walk->visitor->context);
}

static uint64_t earlier_by(uint64_t ns, uint64_t length)
{
	return ns > length ? ns - length : 0;
}

/* Ends the open step at the last sample, which becomes the anchor of the next. */
static void close_step(struct walk *walk)
{
	struct model totals = { 0 }, interval = { 0 };
	const struct step step = { .interval = &interval,
				   .totals = &totals,
				   .earlier = &walk->anchor,
				   .start_ns = earlier_by(walk->last.wall_ns, walk->open_ns),
				   .end_ns = walk->last.wall_ns,
				   .follows_on = walk->follows_on,
				   .spans_gap = walk->spans_gap };

	if (!walk->is_open)
		return;
	walk->is_open = false;
	walk->follows_on = parse_last(walk, &totals) &&
			   totals.boottime_ns.value >= walk->anchor.boottime_ns.value;
	if (walk->follows_on) {
		interval_within_session(&interval, &walk->anchor, &totals);
		walk->visitor->step(&step, walk->visitor->context);
	}
	model_free(&interval);
	model_free(&walk->anchor);
	walk->anchor = totals;
}

static void break_off(struct walk *walk)
{
	close_step(walk);
	model_free(&walk->anchor);
	walk->follows_on = false;
}

/* What grew over a long step can't be split, so all of it must be in the window. */
static bool is_in_period(const struct period *period, uint64_t start_ns, uint64_t end_ns,
			 bool is_long)
{
	if (!is_long)
		start_ns = end_ns = start_ns + (end_ns - start_ns) / 2;
	return (!period->since.known || start_ns >= period->since.value) &&
	       (!period->until.known || end_ns < period->until.value + is_long);
}

/* Nothing is missing, but no step or episode may have its two ends by different clocks. */
static void follow_jump(struct walk *walk, uint64_t to_ns)
{
	note("the wall clock jumped from %s to %s", wall_clock_text(walk->last.wall_ns).text,
	     wall_clock_text(to_ns).text);
	break_off(walk);
	if (walk->covered_ns.value == walk->last.wall_ns)
		walk->covered_ns = known(to_ns);
}

static void add_step(struct walk *walk, const struct stamp *now, bool same_session)
{
	const struct stamp *last = &walk->last;
	uint64_t length =
		earlier_by(now->boottime_ns, same_session ? last->boottime_ns : now->loaded_ns);
	uint64_t start_ns;
	bool is_long;

	/* A saved snapshot's own time may run faster than the wall clock of its recorder. */
	if (now->wall_ns >= last->wall_ns && now->wall_ns - last->wall_ns < length && same_session)
		length = now->wall_ns - last->wall_ns;
	start_ns = earlier_by(now->wall_ns, length);

	is_long = length > walk->slack_ns &&
		  (!same_session || length > LONG_SUSPEND_NS ||
		   now->monotonic_ns - last->monotonic_ns > walk->slack_ns);
	if (!same_session)
		break_off(walk);
	else if (is_long || now->caps != last->caps)
		close_step(walk);
	if (!is_in_period(&walk->period, start_ns, now->wall_ns, is_long)) {
		break_off(walk);
		return;
	}

	if (same_session &&
	    (now->wall_ns < last->wall_ns || start_ns > last->wall_ns + walk->slack_ns))
		follow_jump(walk, start_ns);
	if (!walk->follows_on && !walk->is_open && walk->covered_ns.known &&
	    (start_ns > walk->covered_ns.value + (same_session ? walk->slack_ns : 0) ||
	     (!same_session && walk->covered_ns.value == last->wall_ns)))
		report_gap(walk, walk->covered_ns.value, start_ns, false);
	if (is_long)
		report_gap(walk, start_ns, now->wall_ns, true);
	if (!walk->is_open) {
		walk->open_ns = 0;
		if (same_session && !walk->anchor.session && !parse_last(walk, &walk->anchor))
			return;
	}
	walk->is_open = true;
	walk->spans_gap = is_long;
	walk->open_ns += length;
	walk->covered_ns = known(now->wall_ns);
}

static void take(struct text *text, uint64_t interval_ns, void *context)
{
	struct stamp now = stamp_of(text);
	struct walk *walk = context;
	bool stands_alone;
	const bool same_session = !strcmp(now.session, walk->last.session);

	walk->slack_ns = 2 * interval_ns + BILLION;
	now.caps = walk->visitor->splits_at_caps ? checksum_caps(text->data) : 0;
	stands_alone = now.caps != walk->last.caps;
	/* The first sample only starts the window, as does one that is older than the last. */
	if (*walk->last.session && !(same_session && now.boottime_ns < walk->last.boottime_ns))
		add_step(walk, &now, same_session);
	else
		break_off(walk);
	walk->last = now;
	walk->last_text.length = 0;
	text_add_bytes(&walk->last_text, text->data, text->length);
	if (stands_alone || walk->spans_gap || walk->open_ns >= walk->visitor->stride_ns)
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

static bool overlaps(const struct set *segments, size_t at, struct period period)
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

	break_off(walk);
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
	struct set segments = { 0 };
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
			break_off(&walk);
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
	extent->until = known(stamp_of(text).wall_ns);
	if (!extent->since.known)
		extent->since = extent->until;
}

struct period steps_extent(const char *folder)
{
	struct period first = { 0 }, last = { 0 };
	struct set segments = { 0 };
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
