// SPDX-License-Identifier: GPL-2.0-only
/*
 * OpenMetrics wants all of a series' points together, and a recording has all of a moment's
 * together. So points are collected by series, and go to a temporary file when they are many.
 */
#include <errno.h>
#include <inttypes.h>
#include <unistd.h>

#include "base/file.h"
#include "output/exposition.h"
#include "output/output.h"

#define POINTS_IN_MEMORY (1 << 19)
#define LEFT_OUT 0

/* In the file each member is the difference from the point before, which compresses well. */
struct point {
	uint64_t whole;
	uint32_t billionths; /* with NEGATIVE */
	uint32_t sample;
};

#define NEGATIVE (1U << 31)

struct chunk {
	off_t offset;
	size_t bytes;
};

struct track {
	const char *name; /* with its labels */
	const char *metadata; /* of its family */
	struct track *next; /* in the last sample */
	struct point last; /* of those in @points */
	struct text points;
	SET_OF(struct chunk) chunks;
};

struct backfiller {
	const struct export *export;
	struct text times; /* a uint64_t for each sample, in milliseconds; or LEFT_OUT */
	uint32_t samples;
	SET_OF(struct track) tracks;
	struct track *previous;
	size_t in_memory;
	int fd; /* of the temporary file; -1 until it is needed */
	off_t file_bytes;
	struct text name, metadata;
	struct pool pool;
};

/* Every name has a brace, so the series of one family sort together. */
static int by_name(const void *context, const void *left, const void *right)
{
	(void)context;
	return strcmp(((const struct track *)left)->name, ((const struct track *)right)->name);
}

static void name_series(struct text *out, const struct series *series, const struct words *labels)
{
	out->length = 0;
	expose_name(out, series);
	text_add(out, "{");
	expose_labels(out, series);
	for (size_t i = 0; i < labels->count; i++) {
		const char *label = labels->items[i];
		const size_t length = strcspn(label, "=");

		for (size_t j = 0; j < series->label_count; j++)
			if (!strncmp(series->labels[j].name, label, length) &&
			    !series->labels[j].name[length])
				die_of_usage(
					"%s has a label %s of its own; give --label another name",
					series->family->name, series->labels[j].name);
		text_printf(out, "%s%.*s=", i || series->label_count ? "," : "", (int)length,
			    label);
		text_add_quoted(out, label + length + 1);
	}
	text_add(out, "}");
}

static struct track *find_track(struct backfiller *filler, const struct family *family)
{
	const struct track key = { .name = text_string(&filler->name) };
	struct track *track = filler->previous ? filler->previous->next : NULL;
	size_t at;

	if (track && !strcmp(track->name, key.name))
		return track;
	if (set_locate(as_set(&filler->tracks), by_name, NULL, &key, &at))
		return filler->tracks.items[at];
	track = pool_take(&filler->pool, sizeof(*track));
	filler->metadata.length = 0;
	expose_metadata(&filler->metadata, family);
	track->name = pool_copy(&filler->pool, key.name);
	track->metadata = pool_copy(&filler->pool, text_string(&filler->metadata));
	set_insert(&filler->pool, &filler->tracks, at, track);
	return track;
}

static void add_point(const struct series *series, void *context)
{
	struct backfiller *filler = context;
	const struct point point = { series->value.whole,
				     series->value.billionths |
					     (series->value.negative ? NEGATIVE : 0),
				     filler->samples };
	struct point change;
	struct track *track;

	name_series(&filler->name, series, &filler->export->labels);
	track = find_track(filler, series->family);
	change = (struct point){ point.whole - track->last.whole,
				 point.billionths - track->last.billionths,
				 point.sample - track->last.sample };
	text_add_bytes(&track->points, (const char *)&change, sizeof(change));
	track->last = point;
	if (filler->previous)
		filler->previous->next = track;
	filler->previous = track;
	filler->in_memory++;
}

/* Not /tmp, which on many boards is memory. */
static const char *temporary_folder(void)
{
	return getenv("TMPDIR") ?: "/var/tmp";
}

static _Noreturn void die_of_temporary_file(void)
{
	die("cannot use a temporary file in %s: %s; set TMPDIR, or export less with --step or --since",
	    temporary_folder(), strerror(errno));
}

static int open_temporary_file(void)
{
	struct text path = { 0 };
	int fd;

	text_printf(&path, "%s/socstat-XXXXXX", temporary_folder());
	fd = mkstemp(text_string(&path));
	if (fd < 0)
		die_of_temporary_file();
	unlink(path.data);
	text_free(&path);
	return fd;
}

static void spill(struct backfiller *filler)
{
	struct text packed = { 0 };

	if (filler->fd < 0)
		filler->fd = open_temporary_file();
	foreach(struct track *, track, &filler->tracks) {
		struct chunk chunk = { .offset = filler->file_bytes };

		if (!track->points.length)
			continue;
		packed.length = 0;
		gzip_write(&packed, &track->points, GZIP_FAST);
		if (!file_write(filler->fd, &packed))
			die_of_temporary_file();
		chunk.bytes = packed.length;
		filler->file_bytes += (off_t)packed.length;
		set_append(&filler->pool, &track->chunks, pool_clone(&filler->pool, &chunk));
		text_free(&track->points);
	}
	text_free(&packed);
	filler->in_memory = 0;
}

static void add_sample(struct backfiller *filler, const struct model *sample)
{
	const uint64_t ms = sample->wall_clock_ns.value / MILLION;

	if (filler->samples && ms == ((const uint64_t *)filler->times.data)[filler->samples - 1])
		return;
	text_add_bytes(&filler->times, (const char *)&ms, sizeof(ms));
	families_walk(sample, &filler->export->selection, add_point, filler);
	filler->samples++;
	if (filler->in_memory >= POINTS_IN_MEMORY)
		spill(filler);
}

static void add_step(const struct step *step, void *filler)
{
	if (!step->follows_on && step->earlier)
		add_sample(filler, step->earlier);
	add_sample(filler, step->totals);
}

/*
 * A series' times must rise. This keeps the longest such sequence, so that one wrong time costs
 * one sample. Returns how many it left out.
 */
static size_t keep_rising(uint64_t *ms, size_t count)
{
	/* The longest sequence from each sample on, and the latest start of one of each length. */
	size_t *lengths = allocated(calloc(count, sizeof(*lengths))), longest = 0, left_out = 0;
	uint64_t *starts = allocated(calloc(count, sizeof(*starts))), last = 0;
	bool has_date = false;

	for (size_t i = 0; i < count; i++)
		has_date |= is_dated(ms[i] * MILLION);
	for (size_t i = count; i--;) {
		size_t low = 0, high = longest;

		if (has_date && !is_dated(ms[i] * MILLION))
			continue;
		while (low < high) {
			const size_t middle = (low + high) / 2;

			if (starts[middle] > ms[i])
				low = middle + 1;
			else
				high = middle;
		}
		starts[low] = ms[i];
		lengths[i] = low + 1;
		longest += low == longest;
	}
	for (size_t i = 0; i < count; i++) {
		if (longest && lengths[i] == longest && ms[i] > last) {
			last = ms[i];
			longest--;
		} else {
			left_out++;
			ms[i] = LEFT_OUT;
		}
	}
	free(lengths);
	free(starts);
	return left_out;
}

/* @point is the one before @changes, and becomes their last. */
static void print_points(const struct backfiller *filler, const struct track *track,
			 const struct text *changes, struct point *point)
{
	const uint64_t *times = (const uint64_t *)filler->times.data;
	struct text out = { 0 };

	for (size_t at = 0; at + sizeof(*point) <= changes->length; at += sizeof(*point)) {
		const struct point *change = (const struct point *)(changes->data + at);
		uint64_t ms;

		point->whole += change->whole;
		point->billionths += change->billionths;
		point->sample += change->sample;
		ms = times[point->sample];
		if (ms == LEFT_OUT)
			continue;
		text_add(&out, track->name);
		text_add(&out, " ");
		expose_value(&out, &(struct series){ .value = { point->whole,
								point->billionths & ~NEGATIVE,
								point->billionths & NEGATIVE } });
		text_printf(&out, " %" PRIu64 ".%03" PRIu64 "\n", ms / 1000, ms % 1000);
	}
	print_text(&out);
}

static void print_track(const struct backfiller *filler, struct track *track)
{
	struct text packed = { 0 }, changes = { 0 };
	struct point point = { 0 };
	size_t used;

	foreach(const struct chunk *, chunk, &track->chunks) {
		changes.length = 0;
		errno = EIO;
		if (pread(filler->fd, text_room(&packed, chunk->bytes), chunk->bytes,
			  chunk->offset) != (ssize_t)chunk->bytes ||
		    gzip_read(&changes, packed.data, chunk->bytes, SIZE_MAX, &used) != GZIP_DONE)
			die_of_temporary_file();
		print_points(filler, track, &changes, &point);
	}
	print_points(filler, track, &track->points, &point);
	text_free(&track->points);
	text_free(&packed);
	text_free(&changes);
}

void export_print_openmetrics(const struct export *export)
{
	struct backfiller filler = { .export = export, .fd = -1 };
	const struct step_visitor visitor = { .step = add_step,
					      .context = &filler,
					      .stride_ns = export->step_ns,
					      .skips_intervals = true };
	const char *metadata = "";
	struct text out = { 0 };
	struct error error;
	size_t left_out;

	if (!steps_walk(export->folder, export->period, &visitor, &error))
		die("%s", error.text);
	if (!filler.samples) {
		recording_explain_no_step(export->folder, &error);
		die("%s", error.text);
	}
	left_out = keep_rising((uint64_t *)filler.times.data, filler.samples);
	if (left_out)
		note("the wall clock was not set or went back, so samples are left out: %zu",
		     left_out);
	foreach(struct track *, track, &filler.tracks) {
		if (strcmp(metadata, track->metadata) != 0)
			text_add(&out, track->metadata);
		metadata = track->metadata;
		print_text(&out);
		print_track(&filler, track);
	}
	text_add(&out, "# EOF\n");
	print_text(&out);
	if (filler.fd >= 0)
		close(filler.fd);
	text_free(&filler.times);
	text_free(&filler.name);
	text_free(&filler.metadata);
	pool_free(&filler.pool);
}
