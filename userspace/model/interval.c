// SPDX-License-Identifier: GPL-2.0-only
#include "model/interval.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "model/gap.h"
#include "schema/totals.h"

static bool same_session(const struct model *before, const struct model *now)
{
	return before->session && !strcmp(before->session, now->session);
}

static void drop_gaps_of(struct model *interval, const struct model *before)
{
	size_t kept = 0;

	foreach(struct gap *, gap, &interval->gaps)
		if (!object_find(&gap_kind, before, gap))
			interval->gaps.items[kept++] = gap;
	interval->gaps.count = kept;
}

bool interval_between(struct model *interval, const struct model *before, const struct model *now)
{
	const struct number start = before->boottime_ns;

	object_copy(&interval->pool, &model_kind, interval, now);
	interval->backend = now->backend;
	if (!same_session(before, now))
		return before->session;
	if (now->boottime_ns.value < start.value)
		die("this snapshot is older than the last one of its session; give snapshots in the order that they were taken");
	totals_subtract(&model_kind, interval, before, start.value);
	interval->loaded_ns = start;
	if (now->window_start_ns.known) {
		interval->window_start_ns = before->wall_clock_ns;
		drop_gaps_of(interval, before);
	}
	return false;
}

void interval_within_session(struct model *interval, const struct model *before,
			     const struct model *now)
{
	interval_between(interval, before, now);
	if (!before->session)
		totals_subtract(&model_kind, interval, before, now->loaded_ns.value);
}

void interval_add(struct model *sum, const struct model *interval)
{
	const struct number start = sum->session ? sum->loaded_ns : interval->loaded_ns;
	const uint64_t elapsed_ns = model_elapsed_ns(sum).value + model_elapsed_ns(interval).value;
	const uint64_t omitted_before = sum->omitted_objects.value;
	size_t omitted;

	omitted = totals_add(&sum->pool, &model_kind, sum, interval, start.value);
	/* An object counts once for each step that it was left out of. */
	if (omitted_before + omitted)
		sum->omitted_objects =
			known(omitted_before + interval->omitted_objects.value + omitted);
	sum->loaded_ns = start;
	sum->boottime_ns = known(start.value + elapsed_ns);
}

void interval_rename_session(struct model *interval, uint64_t salt)
{
	char session[sizeof("0123456789abcdef")];

	snprintf(session, sizeof(session), "%016" PRIx64,
		 (uint64_t)strtoull(interval->session, NULL, 16) ^ salt);
	interval->session = pool_copy(&interval->pool, session);
}

void interval_carry(struct model *now, const struct model *before)
{
	/* While records are withheld, a missing object may not have gone. */
	if (same_session(before, now))
		totals_carry(&now->pool, &model_kind, now, before, now->withheld.count);
}
