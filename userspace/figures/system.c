// SPDX-License-Identifier: GPL-2.0-only
/* The figures of the board as a whole. */
#include "figures/figures.h"
#include "figures/promql.h"
#include "model/wakeup.h"

static double suspended(struct result *result)
{
	const struct model *model = result->subject->model;

	return ratio(as_double(model->suspended_ns), as_double(model_elapsed_ns(model)));
}

static double elapsed(struct result *result)
{
	return as_double(model_elapsed_ns(result->subject->model)) / 1e9;
}

static double failed(struct result *result)
{
	const struct suspends *suspends = failed_suspends(result->subject->model);

	return suspends ? as_double(suspends->count) : NAN;
}

/* clang-format off */
static const struct figure figures[] = {
	{ "suspended", suspended,
	  PROMQL(RATIO(RATE("suspended_seconds"), RATE("elapsed_seconds"))),
	  .unit = UNIT_SHARE, .flags = FIGURE_POWER },
	{ "failed suspends", failed,
	  PROMQL("increase(socstat_suspends_total{result=\"fail\"}[5m])"),
	  .unit = UNIT_COUNT },
	{ "elapsed", elapsed, PROMQL(INCREASE("elapsed_seconds")),
	  .unit = UNIT_SECONDS, .flags = FIGURE_OF_RUN },
	{ 0 },
};
/* clang-format on */

static void list_system(struct subjects *subjects, const struct model *model)
{
	subjects_add(subjects,
		     &(struct subject){ .type = &system_subjects, .model = model, .object = model },
		     "system", NULL);
}

const struct subject_type system_subjects = {
	.name = "system",
	.figures = figures,
	.list = list_system,
};
