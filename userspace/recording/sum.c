// SPDX-License-Identifier: GPL-2.0-only
#include "model/interval.h"
#include "recording/recording.h"

/* Longer steps would save little. */
#define STRIDE_NS (120 * BILLION)

struct summing {
	struct model *sum;
	visit_step *also;
	void *context;
};

void sum_add_step(const struct step *step, void *context)
{
	struct model *sum = context;
	const struct number start = sum->session ? sum->window_start_ns : known(step->start_ns);
	const bool is_first = !sum->session;

	interval_add(sum, step->interval);
	/* A window that starts with a session has not lost the end of the one before. */
	if (is_first)
		sum->restarts = (struct number){ 0 };
	sum->window_start_ns = start;
}

void sum_add_gap(const struct gap *gap, void *context)
{
	struct model *sum = context;
	struct gap unique = *gap, *added;

	/* Two boots can end at the same time by their own clocks. */
	while (object_find(&gap_kind, sum, &unique)) {
		unique.start_ns++;
		unique.end_ns.value++;
	}
	added = model_add(sum, &gap_kind, sum, &unique);
	if (added)
		*added = unique;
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

static void add_step(const struct step *step, void *context)
{
	const struct summing *summing = context;

	sum_add_step(step, summing->sum);
	if (summing->also)
		summing->also(step, summing->context);
}

static void add_gap(const struct gap *gap, void *summing)
{
	sum_add_gap(gap, ((struct summing *)summing)->sum);
}

bool sum_read(const char *folder, struct period period, visit_step *also, void *context,
	      struct model *model, struct error *error)
{
	struct summing summing = { model, also, context };
	const struct step_visitor visitor = { .step = add_step,
					      .gap = add_gap,
					      .context = &summing,
					      .stride_ns = also ? 0 : STRIDE_NS };
	const bool done = steps_walk(folder, period, &visitor, error) &&
			  (sum_finish(model) || recording_explain_no_step(folder, error));

	if (!done)
		model_free(model);
	return done;
}
