// SPDX-License-Identifier: GPL-2.0-only
#include "figures/comparison.h"

#include <stdlib.h>

/* Below this, a difference is rounding. */
#define NO_CHANGE 1e-12
/* Whether a thing is on at all matters more to a battery than its rate. */
#define POWER_WEIGHT 2

/* One of the two models, while its figures go into the pairs. */
struct side {
	struct comparison *comparison;
	int index;
	struct subjects subjects; /* sorted by compare_subjects() */
	bool both_count_activity;
};

static int compare_pairs(const void *left, const void *right)
{
	const struct pair *a = left, *b = right;
	int order = strcmp(a->subject, b->subject);

	return order ? order : strcmp(a->name, b->name);
}

static int compare_subjects(const void *left, const void *right)
{
	const struct subject *a = *(void *const *)left;
	const struct subject *b = *(void *const *)right;
	int order = strcmp(a->name, b->name);

	return order ? order : strcmp(a->type->name, b->type->name);
}

static void add_result(const struct side *side, struct result result)
{
	static const struct set_type pair_type = { sizeof(struct pair),
						   SIZE_MAX, compare_pairs };
	struct comparison *comparison = side->comparison;
	struct pair blank = {
		.subject = result.subject->name,
		.figure = result.figure,
		.unit = result.unit,
		.values = { NAN, NAN },
		.absent_means_off = side->both_count_activity &&
				    result.subject->absent_while_off,
	};
	struct pair *pair;

	if (isnan(result.value))
		return;
	blank.name = result_name(&result, &comparison->pool);
	pair = set_find(&comparison->pairs, &pair_type, &blank);
	if (!pair) {
		blank.subject = pool_copy(&comparison->pool, blank.subject);
		pair = set_add(&comparison->pool, &comparison->pairs,
			       &pair_type, &blank);
	}
	pair->values[side->index] = result.value;
}

/* @twin is the subject of the same name on the other side, or NULL. */
static void add_subject(const struct side *side, const struct subject *subject,
			const struct subject *twin)
{
	const struct subject_type *type = subject->type;
	const bool headlines_only =
		type->comparable && !(twin && type->comparable(subject, twin));

	for_each_figure(figure, type) {
		if (figure->flags & FIGURE_NOT_IN_DIFF ||
		    (headlines_only && !(figure->flags & FIGURE_HEADLINE)))
			continue;
		if (!figure->item_prefix) {
			add_result(side, figure_compute(figure, subject, NULL));
			continue;
		}
		foreach(const void *, item, subject->items)
			add_result(side, figure_compute(figure, subject, item));
		/* An item that only the twin has may be a known zero here. */
		if (twin)
			foreach(const void *, item, twin->items)
				add_result(side, figure_compute(figure, subject,
								item));
	}
}

static void add_side(const struct side *side, const struct side *other)
{
	const struct set *twins = &other->subjects.list;

	foreach(const struct subject *, subject, &side->subjects.list) {
		void *const *twin =
			bsearch(&subject, twins->items, twins->count,
				sizeof(void *), compare_subjects);

		add_subject(side, subject, twin ? *twin : NULL);
	}
}

static bool counts_activity(const struct model *model)
{
	foreach(const struct clock *, clock, &model->clocks)
		if (clock->observed_ns.known)
			return true;
	return false;
}

/*
 * A share's change counts in points, and any other as a part of the greater
 * value. The figure's noise keeps "one event, against none" from coming first.
 */
static double weigh(const struct pair *pair)
{
	const double a = pair->values[0], b = pair->values[1];
	const bool power = pair->figure->flags & FIGURE_POWER;
	double scale = a > b ? a : b;

	if (isnan(a) || isnan(b)) {
		const double value = isnan(a) ? b : a;

		/* A clock that only one run enabled is a suspect. */
		return power && pair->absent_means_off && value > 0 ?
			       POWER_WEIGHT * value :
			       -1;
	}
	if (power)
		return POWER_WEIGHT * fabs(b - a);
	/* Not every share stays below 1, and none may outrank those above. */
	if (pair->unit == UNIT_SHARE && scale < 1)
		scale = 1;
	return a == b ? 0 : fabs(b - a) / (scale + pair->figure->noise);
}

static int by_weight(const void *left, const void *right)
{
	const struct pair *a = *(void *const *)left, *b = *(void *const *)right;

	if (a->weight != b->weight)
		return a->weight < b->weight ? 1 : -1;
	return compare_pairs(a, b);
}

static void rank(struct set *pairs)
{
	size_t kept = 0;

	foreach(struct pair *, pair, pairs) {
		pair->weight = weigh(pair);
		if (fabs(pair->weight) > NO_CHANGE)
			pairs->items[kept++] = pair;
	}
	pairs->count = kept;
	if (kept)
		qsort(pairs->items, kept, sizeof(void *), by_weight);
}

void compare(struct comparison *comparison, const struct model models[2])
{
	const bool both_count_activity =
		counts_activity(&models[0]) && counts_activity(&models[1]);
	struct side sides[2];

	for (int i = 0; i < 2; i++) {
		struct set *subjects = &sides[i].subjects.list;

		sides[i] = (struct side){ .comparison = comparison,
					  .index = i,
					  .both_count_activity =
						  both_count_activity };
		subjects_list(&sides[i].subjects, &models[i]);
		qsort(subjects->items, subjects->count, sizeof(void *),
		      compare_subjects);
	}
	add_side(&sides[0], &sides[1]);
	add_side(&sides[1], &sides[0]);
	subjects_free(&sides[0].subjects);
	subjects_free(&sides[1].subjects);
	rank(&comparison->pairs);
}
