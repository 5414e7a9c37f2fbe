// SPDX-License-Identifier: GPL-2.0-only
#include "figures/comparison.h"
#include "model/interval.h"

#define APART_RUNS_MIN 5

static int by_name(const void *context, const void *left, const void *right)
{
	(void)context;
	return subjects_compare(&left, &right);
}

void runs_add(struct runs *runs, struct model *model)
{
	struct subjects *subjects = &runs->subjects[runs->count];

	if (runs->count == RUNS_MAX)
		die("there can be at most %d runs on a side", RUNS_MAX);
	runs->models[runs->count] = *model;
	*model = (struct model){ 0 };
	subjects_list(subjects, &runs->models[runs->count++]);
	set_sort(as_set(&subjects->list), subjects_compare);
}

void runs_free(struct runs *runs)
{
	while (runs->count) {
		subjects_free(&runs->subjects[--runs->count]);
		model_free(&runs->models[runs->count]);
	}
}

void runs_sum(const struct runs *runs, struct model *sum)
{
	if (runs->count == 1)
		interval_between(sum, &(struct model){ 0 }, runs->models);
	for (size_t i = 0; runs->count > 1 && i < runs->count; i++)
		interval_add(sum, &runs->models[i]);
}

/* Whether a subject that is not listed could just have been missed. */
static bool may_miss_subjects(const struct model *model)
{
	foreach(const struct status *, status, &model->statuses)
		if (!strcmp(status_state(status), "failed") || !strcmp(status->source, "filter"))
			return true;
	foreach(const struct dropped *, dropped, &model->dropped)
		if (dropped->events.value)
			return true;
	return model->omitted_objects.value || model->withheld.count;
}

static struct result value_in_run(const struct runs *runs, size_t run,
				  const struct subject *subject, const struct figure *figure,
				  const void *item)
{
	const struct subject_list *list = &runs->subjects[run].list;
	size_t at;

	if (set_locate(as_set(list), by_name, NULL, subject, &at))
		return figure_get(list->items[at], figure, item);
	/* A service that never ran is not listed. */
	return (struct result){
		.unit = figure->unit,
		.value = subject->absent_while_off && figure->flags & FIGURE_POWER &&
					 type_sees_all(subject->type, &runs->models[run]) &&
					 !may_miss_subjects(&runs->models[run]) ?
				 0 :
				 NAN
	};
}

struct spread runs_spread(const struct runs *runs, const struct subject *subject,
			  const struct figure *figure, const void *item)
{
	struct spread spread = { .count = runs->count };
	double squares = 0;

	/* Welford's method, which gives exactly 0 for equal values. */
	for (size_t i = 0; i < runs->count; i++) {
		const struct result result = value_in_run(runs, i, subject, figure, item);
		const bool is_alike =
			!i || (result.unit == spread.unit && result.relative == spread.relative);
		const double step = is_alike ? result_if_whole(result) - spread.mean : NAN;

		spread.mean += step / (double)(i + 1);
		squares += step * (result.value - spread.mean);
		if (!i || result.value < spread.least)
			spread.least = result.value;
		if (!i || result.value > spread.most)
			spread.most = result.value;
		spread.unit = result.unit;
		spread.relative = result.relative;
	}
	spread.deviation = runs->count > 1 ? sqrt(squares / (double)(runs->count - 1)) : 0;
	return spread;
}

/* Student's t, for a chance of 2.5% that noise alone gives more. */
static double critical_t(double freedom)
{
	static const float table[] = { 25.45F, 6.205F, 4.177F, 3.495F, 3.163F,
				       2.969F, 2.841F, 2.752F, 2.685F, 2.634F };

	return freedom < 11 ? table[freedom < 1 ? 0 : (int)(freedom + 1e-9) - 1] :
			      2.241 + 3.9 / freedom;
}

/* Whether every run of one side is above every run of the other, as noise makes under 1% of the time. */
static bool lie_apart(struct spread a, struct spread b)
{
	return a.count >= APART_RUNS_MIN && b.count >= APART_RUNS_MIN &&
	       (a.most < b.least || b.most < a.least);
}

/* Welch's test. A side with one run is taken to be as noisy as the other. */
bool spreads_differ(struct spread a, struct spread b)
{
	const double deviation_a = a.count > 1 ? a.deviation : b.deviation;
	const double deviation_b = b.count > 1 ? b.deviation : a.deviation;
	const double va = deviation_a * deviation_a / (double)a.count,
		     vb = deviation_b * deviation_b / (double)b.count;
	double freedom = (double)(a.count + b.count - 2), t;

	if (va + vb == 0 || lie_apart(a, b))
		return a.mean != b.mean;
	if (a.count > 1 && b.count > 1)
		freedom = (va + vb) * (va + vb) /
			  (va * va / (double)(a.count - 1) + vb * vb / (double)(b.count - 1));
	t = critical_t(isfinite(freedom) ? freedom : 1);
	return (a.mean - b.mean) * (a.mean - b.mean) > t * t * (va + vb);
}
