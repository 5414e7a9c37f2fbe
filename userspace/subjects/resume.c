// SPDX-License-Identifier: GPL-2.0-only
/* What ended each system suspend. */
#include "figures/promql.h"
#include "output/tables.h"

struct resume {
	SOCSTAT_RESUME_FIELDS(FIELD_MEMBER)
};

#define RESUME_ROW(...) FIELD_ROW(struct resume, __VA_ARGS__)

static const struct field resume_fields[] = { SOCSTAT_RESUME_FIELDS(RESUME_ROW) };

const struct kind resume_kind = {
	KIND_FIELDS(struct resume, resume_fields),
	.parent = &model_kind,
	.limit = 256,
	.transient = true,
};

static double resumes(struct result *result)
{
	return as_double(((const struct resume *)result->subject->object)->resumes);
}

/* clang-format off */
static const struct {
	struct figure resumes;
} resume_figures = {
	.resumes = {
		"resumes", resumes, PROMQL(INCREASE("resumes")),
		.unit = UNIT_COUNT, .flags = FIGURE_POWER, .noise = 10 },
};
/* clang-format on */

static bool counts_resumes(const struct model *model)
{
	return model_source_is(model, "resumes", "working");
}

static void add_row(struct screen *screen, const struct subject *subject)
{
	screen_add(screen, INK_PLAIN, "%8s  %s\n",
		   format_figure(subject, &resume_figures.resumes, NULL).text,
		   ((const struct resume *)subject->object)->cause);
}

static const struct drawing drawing = {
	.top_figure = &resume_figures.resumes,
	.top_heading = " resumes  what ended a suspend",
	.top_row = add_row,
};

const struct subject_type resume_subjects = {
	.name = "resume",
	TYPE_FIGURES(resume_figures),
	.kind = &resume_kind,
	.group = "resume",
	.watches = counts_resumes,
	.drawing = &drawing,
};
