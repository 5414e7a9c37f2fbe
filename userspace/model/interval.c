// SPDX-License-Identifier: GPL-2.0-only
#include "model/interval.h"

#include <inttypes.h>
#include <stdio.h>

#include "model/peaks.h"
#include "schema/totals.h"

#define START_ERROR_NS (5 * BILLION)

/* Earlier releases named a recording's window by a start that could be a little off. */
static bool same_session(const struct model *before, const struct model *now)
{
	if (before->window_start_ns.known && now->window_start_ns.known &&
	    before->loaded_ns.value == now->loaded_ns.value &&
	    before->window_start_ns.value - now->window_start_ns.value + START_ERROR_NS <
		    2 * START_ERROR_NS)
		return true;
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

/* For readings of two sessions. A boot's ID is not known if it could not be read. */
static bool same_boot(const struct model *before, const struct model *now)
{
	return before->boottime_ns.value <= now->loaded_ns.value &&
	       !(before->boot_id && now->boot_id && strcmp(before->boot_id, now->boot_id) != 0);
}

/* The time awake between @before, which is NULL for the boot, and the start of @now's session. */
static struct number unloaded_ns(const struct model *before, const struct model *now)
{
	const uint64_t ended_ns = before ? before->monotonic_ns.value : 0;
	const uint64_t loaded_ns =
		now->monotonic_ns.value + now->suspended_ns.value - model_elapsed_ns(now).value;

	return known(loaded_ns > ended_ns && loaded_ns <= now->loaded_ns.value ?
			     loaded_ns - ended_ns :
			     0);
}

bool interval_is_forward(const struct model *before, const struct model *now)
{
	return !same_session(before, now) || now->boottime_ns.value >= before->boottime_ns.value;
}

bool interval_between(struct model *interval, const struct model *before, const struct model *now)
{
	const bool is_restart = !same_session(before, now);
	struct span span = {
		.start_ns = before->boottime_ns.value,
		.awake_ns = now->monotonic_ns.known && before->monotonic_ns.known ?
				    now->monotonic_ns.value - before->monotonic_ns.value :
				    now->boottime_ns.value - before->boottime_ns.value,
		.session_ns = now->loaded_ns.value,
		.same_session = !is_restart,
		.has_context = before->wall_clock_ns.known,
		/* A recording's window forgets no object as it grows. */
		.has_everything = before->window_start_ns.known,
		.is_withheld = before->withheld.count,
		.is_carried = before->is_carried,
	};

	object_copy(&interval->pool, &model_kind, interval, now);
	interval->backend = now->backend;
	if (!before->session)
		return false;
	if (!interval_is_forward(before, now))
		die("this snapshot is older than the last one of its session; give snapshots in the order that they were taken");
	if (is_restart && !same_boot(before, now)) {
		before = NULL;
		span.start_ns = 0;
	}
	totals_subtract(&model_kind, interval, now, before, &span);
	if (span.precedes_session)
		interval->unloaded_ns = unloaded_ns(before, now);
	if (is_restart)
		interval->restarts = known(now->restarts.value + 1);
	else
		interval->loaded_ns = known(span.start_ns);
	peaks_of_ends(interval, is_restart ? NULL : before);
	if (is_restart)
		return true;
	for_each_child_kind(kind, &model_kind)
		if (kind->subtract_derived)
			kind->subtract_derived(interval, now, before, &span);
	if (now->window_start_ns.known) {
		interval->window_start_ns = before->wall_clock_ns;
		drop_gaps_of(interval, before);
	}
	return false;
}

bool interval_advance(struct model *interval, const struct model *reached, struct model *now)
{
	const bool restart = interval_between(interval, reached, now);

	now->is_carried = true;
	if (same_session(reached, now)) {
		totals_carry(&now->pool, &model_kind, now, reached, now->withheld.count);
		now->is_carried = reached->is_carried || !reached->withheld.count;
	}
	return restart;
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
