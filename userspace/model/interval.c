// SPDX-License-Identifier: GPL-2.0-only
#include "model/interval.h"

#include <string.h>

#include "schema/totals.h"

static bool same_session(const struct model *before, const struct model *now)
{
	return before->session && !strcmp(before->session, now->session);
}

bool interval_between(struct model *interval, const struct model *before,
		      const struct model *now)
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
	return false;
}

void interval_carry(struct model *now, const struct model *before)
{
	/* While records are withheld, a missing object may not have gone. */
	if (same_session(before, now))
		totals_carry(&now->pool, &model_kind, now, before,
			     now->withheld.count);
}
