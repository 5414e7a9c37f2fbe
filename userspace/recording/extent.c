// SPDX-License-Identifier: GPL-2.0-only
/* Which times a recording has. */
#include "recording/format.h"
#include "recording/recording.h"

static void add_sample(const struct sample *sample, void *context)
{
	const struct stamp *stamp = &sample->stamp;
	struct extent *extent = context;

	extent->last = known(stamp->wall_ns);
	extent->last_boot_ns =
		stamp->wall_ns > stamp->boottime_ns ? stamp->wall_ns - stamp->boottime_ns : 0;
	if (is_dated(stamp->wall_ns))
		extent->last_dated = extent->last;
	if (!extent->first.known)
		extent->first = extent->last;
}

static struct extent extent_of(const char *folder, const struct segment *segment)
{
	struct extent extent = { 0 };
	struct error error;

	segment_read(folder, segment, add_sample, &extent, &error);
	return extent;
}

struct extent recording_extent(const char *folder)
{
	struct segments segments = { 0 };
	struct extent extent = { 0 };
	struct pool pool = { 0 };
	const bool was_muted = notes_mute(true);

	segments_list(folder, &pool, &segments);
	for (size_t at = segments.count; at && !extent.last.known; at--)
		extent = extent_of(folder, segments.items[at - 1]);
	for (size_t at = segments.count; at && !extent.last_dated.known; at--)
		if (is_dated(segments.items[at - 1]->start_seconds * BILLION))
			extent.last_dated = extent_of(folder, segments.items[at - 1]).last_dated;
	extent.first.known = false;
	for (size_t at = 0; at < segments.count && !extent.first.known; at++)
		extent.first = extent_of(folder, segments.items[at]).first;
	notes_mute(was_muted);
	pool_free(&pool);
	return extent;
}

bool recording_explain_no_step(const char *folder, struct error *error)
{
	const struct extent extent = recording_extent(folder);

	if (!extent.first.known)
		return fail(
			error,
			"%s is a folder with no recording in it; 'socstat record --output %s' makes one",
			folder, folder);
	if (extent.last_dated.known && !is_dated(extent.last.value))
		return fail(
			error,
			"%s has no two samples in that window; it runs from %s, and on with a clock that was not set",
			folder,
			wall_clock_period(extent.first.value, extent.last_dated.value).text);
	return fail(error, "%s has no two samples in that window; it runs from %s", folder,
		    wall_clock_period(extent.first.value, extent.last.value).text);
}
