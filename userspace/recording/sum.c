// SPDX-License-Identifier: GPL-2.0-only
#include "model/interval.h"
#include "recording/recording.h"

void sum_add_step(const struct step *step, void *context)
{
	struct model *sum = context;
	const struct number start = sum->session ? sum->window_start_ns : known(step->start_ns);

	interval_add(sum, step->interval);
	sum->window_start_ns = start;
}

void sum_add_gap(const struct gap *gap, void *context)
{
	struct model *sum = context;
	struct gap *added = model_add(sum, &gap_kind, sum, gap);

	if (added)
		*added = *gap;
}

bool sum_finish(struct model *sum)
{
	if (!sum->session)
		return false;
	/* Windows with one start are one session, whose totals grow with the recording. */
	sum->session = "0";
	interval_rename_session(sum, sum->window_start_ns.value);
	model_settle(sum);
	return true;
}

bool sum_read(const char *folder, struct period period, struct model *model, struct error *error)
{
	const struct step_visitor visitor = { .step = sum_add_step,
					      .gap = sum_add_gap,
					      .context = model,
					      .stride_ns = SUM_STRIDE_NS };
	const bool done = steps_walk(folder, period, &visitor, error) &&
			  (sum_finish(model) || steps_explain_none(folder, error));

	if (!done)
		model_free(model);
	return done;
}
