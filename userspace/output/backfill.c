// SPDX-License-Identifier: GPL-2.0-only
/*
 * OpenMetrics wants all of a series' points together, and a recording has all of a
 * moment's together. So the first pass lists the series, and each later pass
 * collects the points of as many series as fit in a fixed amount of memory.
 */
#include <inttypes.h>

#include "base/file.h"
#include "output/exposition.h"
#include "output/output.h"

#define POINTS_IN_A_PASS (1 << 20)

struct point {
	uint64_t ms;
	struct decimal value;
};

struct track {
	const char *name; /* with its labels */
	const char *metadata; /* of its family */
	size_t count, filled;
	struct point *points; /* only in the pass that prints it */
};

struct pass {
	const struct backfill *backfill;
	bool is_first;
	uint64_t ms; /* of the last sample */
	size_t skipped;
	SET_OF(struct track) tracks;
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

static void add_track(struct pass *pass, const struct family *family, size_t at)
{
	struct track *track = pool_take(&pass->pool, sizeof(*track));

	pass->metadata.length = 0;
	expose_metadata(&pass->metadata, family);
	track->name = pool_copy(&pass->pool, pass->name.data);
	track->metadata = pool_copy(&pass->pool, text_string(&pass->metadata));
	set_insert(&pass->pool, &pass->tracks, at, track);
}

static void add_point(const struct series *series, void *context)
{
	struct pass *pass = context;
	struct track *track;
	size_t at;

	name_series(&pass->name, series, &pass->backfill->labels);
	if (!set_locate(as_set(&pass->tracks), by_name, NULL,
			&(struct track){ .name = text_string(&pass->name) }, &at)) {
		if (!pass->is_first)
			return;
		add_track(pass, series->family, at);
	}
	track = pass->tracks.items[at];
	if (pass->is_first)
		track->count++;
	else if (track->points && track->filled < track->count)
		track->points[track->filled++] = (struct point){ pass->ms, series->value };
}

static void add_sample(struct pass *pass, const struct model *sample)
{
	const uint64_t ms = sample->wall_clock_ns.value / MILLION;

	if (ms <= pass->ms) {
		pass->skipped += ms < pass->ms;
		return;
	}
	pass->ms = ms;
	families_walk(sample, &pass->backfill->selection, add_point, pass);
}

static void add_step(const struct step *step, void *pass)
{
	if (!step->follows_on && step->earlier)
		add_sample(pass, step->earlier);
	add_sample(pass, step->totals);
}

static void run_pass(struct pass *pass)
{
	const struct backfill *backfill = pass->backfill;
	const struct step_visitor visitor = { .step = add_step,
					      .context = pass,
					      .stride_ns = backfill->step_ns,
					      .skips_intervals = true };
	const bool was_muted = notes_mute(!pass->is_first);
	struct error error;

	pass->ms = 0;
	if (!steps_walk(backfill->folder, backfill->period, &visitor, &error) ||
	    (!pass->tracks.count && !steps_explain_none(backfill->folder, &error)))
		die("%s", error.text);
	if (pass->skipped)
		note("the wall clock went back, so %zu samples are left out", pass->skipped);
	notes_mute(was_muted);
}

static void print_track(struct track *track, const struct track *previous)
{
	struct text out = { 0 };

	if (!previous || strcmp(previous->metadata, track->metadata) != 0)
		text_add(&out, track->metadata);
	for (const struct point *point = track->points; point < track->points + track->filled;
	     point++) {
		text_add(&out, track->name);
		text_add(&out, " ");
		expose_value(&out, &(struct series){ .value = point->value });
		text_printf(&out, " %" PRIu64 ".%03" PRIu64 "\n", point->ms / 1000,
			    point->ms % 1000);
	}
	print_text(&out);
	free(track->points);
	track->points = NULL;
}

void backfill_print(const struct backfill *backfill)
{
	struct pass pass = { .backfill = backfill, .is_first = true };
	struct text end = { 0 };

	run_pass(&pass);
	pass.is_first = false;
	for (size_t next = 0, printed = 0; printed < pass.tracks.count;) {
		for (size_t points = 0; next < pass.tracks.count && points < POINTS_IN_A_PASS;
		     next++) {
			struct track *track = pass.tracks.items[next];

			track->points = allocated(calloc(track->count, sizeof(*track->points)));
			points += track->count;
		}
		run_pass(&pass);
		for (; printed < next; printed++)
			print_track(pass.tracks.items[printed],
				    printed ? pass.tracks.items[printed - 1] : NULL);
	}
	text_add(&end, "# EOF\n");
	print_text(&end);
	text_free(&pass.name);
	text_free(&pass.metadata);
	pool_free(&pass.pool);
}
