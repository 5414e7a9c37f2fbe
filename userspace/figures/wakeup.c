// SPDX-License-Identifier: GPL-2.0-only
/* The figures of a wake-up source. */
#include "model/wakeup.h"

#include "figures/figures.h"
#include "figures/promql.h"

static double keeps_awake(struct result *result)
{
	const struct wakeup *wakeup = result->subject->object;

	return at_most_one(ratio(as_double(wakeup->active_ns),
				 awake_since_ns(result->subject->model, wakeup->since_ns)));
}

static double events(struct result *result)
{
	const struct wakeup *wakeup = result->subject->object;

	return ratio(as_double(wakeup->events) * 1e9,
		     awake_since_ns(result->subject->model, wakeup->since_ns));
}

/* clang-format off */
static const struct figure figures[] = {
	{ "keeps awake", keeps_awake,
	  PROMQL("clamp_max(" PER_SECOND_AWAKE("wakeup_active_seconds", "name") ", 1)"),
	  .unit = UNIT_SHARE, .flags = FIGURE_POWER | FIGURE_TIME_ON },
	{ "wake-up events", events, PROMQL(PER_SECOND_AWAKE("wakeup_events", "name")),
	  .unit = UNIT_PER_SECOND, .noise = 10 },
	{ 0 },
};
/* clang-format on */

static void list_wakeups(struct subjects *subjects, const struct model *model)
{
	subjects_add_each(subjects, &wakeup_subjects, model, &wakeup_kind, "wakeup");
}

const struct subject_type wakeup_subjects = {
	.name = "wakeup",
	.figures = figures,
	.list = list_wakeups,
};
