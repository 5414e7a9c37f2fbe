// SPDX-License-Identifier: GPL-2.0-only
#include "figures/comparison.h"
#include "model/interval.h"

#define APART_RUNS_MIN 5
/* Noise explains only a change up to the first, and only if the runs would show the second. */
#define NOISE_MAX 0.05
#define MARGIN_MAX 0.1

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
				  const void *item, struct coverage *coverage)
{
	const struct subject_list *list = &runs->subjects[run].list;
	const struct model *model = &runs->models[run];
	struct result result = { .unit = figure->unit, .value = NAN };
	size_t at;

	if (set_locate(as_set(list), by_name, NULL, subject, &at)) {
		result = figure_get(list->items[at], figure, item);
		if (figure->peak_of && isnan(result.value))
			result = figure_get(list->items[at], figure->peak_of, item);
		*coverage = result_coverage(&result);
		return result;
	}
	/* A service that never ran is not listed. */
	*coverage = listing_coverage(subject->type, model, subject->name);
	if (subject->absent_while_off && figure->flags & FIGURE_POWER &&
	    type_sees_all(subject->type, model) && !may_miss_subjects(model) &&
	    coverage_is_enough(*coverage))
		result.value = 0;
	return result;
}

struct spread runs_spread(const struct runs *runs, const struct subject *subject,
			  const struct figure *figure, const void *item)
{
	struct spread spread = { .count = runs->count, .coverage = COVERS_ALL };
	bool is_off = true;
	double squares = 0;

	/* Welford's method, which gives exactly 0 for equal values. */
	for (size_t i = 0; i < runs->count; i++) {
		struct coverage coverage;
		const struct result result =
			value_in_run(runs, i, subject, figure, item, &coverage);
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
		spread.coverage = coverage_least(spread.coverage,
						 coverage_in_window(&runs->models[i], coverage));
		spread.lacks_peak |= figure->peak_of && result.figure == figure->peak_of;
		is_off &= coverage.is_off;
	}
	spread.coverage.is_off = is_off;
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

/*
 * The least difference of the means that passes Welch's test. A side with one run is taken to be
 * as noisy as the other.
 */
static double margin_of(struct spread a, struct spread b)
{
	const double deviation_a = a.count > 1 ? a.deviation : b.deviation;
	const double deviation_b = b.count > 1 ? b.deviation : a.deviation;
	const double va = deviation_a * deviation_a / (double)a.count,
		     vb = deviation_b * deviation_b / (double)b.count;
	double freedom = (double)(a.count + b.count - 2);

	if (va + vb == 0 || lie_apart(a, b))
		return 0;
	if (a.count > 1 && b.count > 1)
		freedom = (va + vb) * (va + vb) /
			  (va * va / (double)(a.count - 1) + vb * vb / (double)(b.count - 1));
	return critical_t(isfinite(freedom) ? freedom : 1) * sqrt(va + vb);
}

/* What a change is a part of. A degree counts as a point of a share does. */
static double scale_of(struct spread a, struct spread b)
{
	if (a.unit == UNIT_CELSIUS)
		return 100;
	return fmax(fmax(fabs(a.mean), fabs(b.mean)), a.unit == UNIT_SHARE);
}

enum difference spreads_compare(struct spread a, struct spread b)
{
	const double change = fabs(a.mean - b.mean), margin = margin_of(a, b),
		     scale = scale_of(a, b);

	if (change > margin)
		return DIFFERENCE_REAL;
	return change > NOISE_MAX * scale || (change > 0 && margin > MARGIN_MAX * scale) ?
		       DIFFERENCE_UNSETTLED :
		       DIFFERENCE_NOISE;
}
