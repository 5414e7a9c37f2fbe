// SPDX-License-Identifier: GPL-2.0-only
#include "figures/comparison.h"

#include <float.h>

/* A change below this part would be shown as 0.0, in points or in percent. */
#define NO_CHANGE 0.0005
/* Two runs of one build differ by less than these: a part, points, and degrees. */
#define LEAST_PART 0.01
#define LEAST_POINTS 0.02
#define LEAST_POINTS_OF_CONDITION 0.005
#define LEAST_POINTS_AT_A_RATE 0.1
#define LEAST_DEGREES 2
/* The same for a change that is scaled down, by the work or by the figure's noise. */
#define LEAST_WEIGHT 0.05
#define MOSTLY_WORKING 0.25
/* Whether a thing is on at all matters more to a battery than its rate. */
#define POWER_WEIGHT 2
/* What is on for another's sake comes just after that one. */
#define SECONDARY_WEIGHT 0.99
/* A degree weighs as much as a point of a share. */
#define CELSIUS_SCALE 100
/* The shares of the time awake must differ by this part for suspend to matter. */
#define SUSPEND_MATTERS 0.05

struct context {
	struct comparison *comparison;
	const struct model *models;
	double awake[2]; /* as a share of the elapsed time */
	/* The last type that was asked, and what holds for it in both models. */
	const struct subject_type *asked;
	bool both_watch, both_see_all;

	/* The subject that is being compared. One twin is NULL if that model lacks it. */
	const struct subject *twins[2];
	const struct subject *either;
	const char *name; /* a copy that outlasts the subjects */
	const char *leader;
	bool left_some_out;
};

/*
 * A figure describes the time awake. So a clock that is always on in a run that
 * mostly sleeps would seem to do more than one that is half on and never sleeps.
 */
static double over_elapsed_time(const struct result *result, double awake)
{
	const unsigned int flags = result->figure->flags;

	if (flags & FIGURE_TIME_OFF)
		return 1 - awake * (1 - result->value);
	if (flags & FIGURE_TIME_ON || result->unit == UNIT_PER_SECOND ||
	    result->unit == UNIT_BYTES_PER_SECOND)
		return awake * result->value;
	return result->value;
}

/* A count has no whole to be a part of, so it weighs at most as much as a share can. */
static double weigh_power(const struct pair *pair, double change, double greater)
{
	return POWER_WEIGHT *
	       (pair->unit == UNIT_SHARE ? change : change / (greater + pair->figure->noise));
}

/*
 * A share's change counts in points, and any other as a part of the greater
 * value. The figure's noise keeps "one event, against none" from coming first.
 * The weight is 0 for no change, and -1 for a figure that only one side has.
 */
static double weigh(const struct pair *pair, bool may_be_new)
{
	const double a = pair->values[0], b = pair->values[1];
	const unsigned int flags = pair->figure->flags;
	const double change = fabs(b - a);
	double scale = a > b ? a : b;

	if (isnan(change)) {
		const double value = isnan(a) ? b : a;

		/* A clock that only one run enabled is a suspect, as is a new service. */
		return flags & FIGURE_POWER && may_be_new && value > 0 ?
			       weigh_power(pair, value, value) :
			       -1;
	}
	if (pair->unit == UNIT_CELSIUS)
		return change < NO_CHANGE * CELSIUS_SCALE ? 0 : change / CELSIUS_SCALE;
	if (change <= NO_CHANGE * (pair->unit == UNIT_SHARE ? 1 : a))
		return 0;
	if (flags & FIGURE_OF_RUN)
		return DBL_MIN;
	if (flags & FIGURE_POWER)
		return weigh_power(pair, change, scale);
	/* Not every share stays below 1, and none may outrank those above. */
	if (pair->unit == UNIT_SHARE && scale < 1)
		scale = 1;
	return change / (scale + pair->figure->noise);
}

static double significance(const struct context *context)
{
	const struct subject_type *type = context->either->type;
	double most = NO_CHANGE;

	if (!type->significance)
		return 1;
	for (int i = 0; i < 2; i++) {
		const double part = context->twins[i] ? type->significance(context->twins[i]) : 0;

		if (part > most)
			most = part;
	}
	return at_most_one(most);
}

static bool is_secondary(const struct context *context)
{
	const struct subject *a = context->twins[0], *b = context->twins[1];

	return (a && a->is_secondary) || (b && b->is_secondary);
}

/* Time moves freely between neighbouring rates. If that matters, the mean shows it. */
static bool is_for_each_rate(const struct figure *figure)
{
	return figure->items && figure->items->kind->fields->type == SOCSTAT_FIELD_ID;
}

/* With one run on each side there is no measure of the noise, so small changes are taken for it. */
static bool says_nothing(const struct pair *pair, double work)
{
	const double a = pair->values[0], b = pair->values[1], change = fabs(b - a);
	const struct figure *figure = pair->figure;

	if (isnan(change))
		return (isnan(a) ? b : a) == 0 || work < 2 * LEAST_WEIGHT ||
		       pair->unit == UNIT_CELSIUS ||
		       (figure->flags & FIGURE_POWER && figure->noise > 0 &&
			pair->weight < LEAST_WEIGHT);
	if ((work < MOSTLY_WORKING || fmax(a, b) < figure->noise) && pair->weight < LEAST_WEIGHT)
		return true;
	if (pair->unit == UNIT_CELSIUS)
		return change < LEAST_DEGREES;
	if (pair->unit != UNIT_SHARE)
		return change < LEAST_PART * fmax(a, b);
	if (figure->flags & FIGURE_CONDITION || (figure->items && figure->items->usual_names))
		return change < LEAST_POINTS_OF_CONDITION;
	return change < (is_for_each_rate(figure) ? LEAST_POINTS_AT_A_RATE : LEAST_POINTS);
}

/* @result gives the name. */
static void add_pair(struct context *context, const struct result *result, double a, double b)
{
	struct comparison *comparison = context->comparison;
	struct pair pair = { .subject = context->name,
			     .figure = result->figure,
			     .unit = result->unit,
			     .relative = result->relative,
			     .item = result->item,
			     .like = { .type = context->either->type,
				       .name = context->name,
				       .absent_while_off = context->either->absent_while_off },
			     .values = { a, b } };
	const double work = pair.figure->flags & FIGURE_OF_WORK ? significance(context) : 1;

	pair.weight = weigh(&pair, context->both_watch && context->either->absent_while_off);
	if ((pair.weight == 0 && !comparison->of_sums) || (isnan(a) && isnan(b)))
		return;
	if (isnan(a) || isnan(b)) {
		comparison->has_unseen |= context->either->absent_while_off &&
					  context->both_watch && !context->both_see_all;
		/* One side just saw more, unless it is on there and can't be on the other. */
		if (result->subject->is_steady && !(pair.weight > 0 && context->both_see_all))
			return;
	}
	if (pair.weight > DBL_MIN && is_secondary(context))
		pair.weight *= SECONDARY_WEIGHT;
	if (pair.weight > DBL_MIN)
		pair.weight *= work;
	if (!comparison->of_sums && says_nothing(&pair, work))
		return;
	/* Whether it is on is its own affair, even if its rates are another's. */
	if (context->leader && !(pair.figure->flags & FIGURE_POWER)) {
		context->left_some_out = true;
		return;
	}
	pair.name = result_name(result, &comparison->pool);
	set_append(&comparison->pool, &comparison->pairs, pool_clone(&comparison->pool, &pair));
}

static void add_figure(struct context *context, const struct figure *figure, const void *item)
{
	struct result results[2];

	for (int i = 0; i < 2; i++) {
		results[i] = (struct result){ .value = NAN };
		if (!context->twins[i])
			continue;
		results[i] = figure_get(context->twins[i], figure, item);
		results[i].value = result_if_whole(results[i]);
		if (context->comparison->includes_suspend)
			results[i].value = over_elapsed_time(&results[i], context->awake[i]);
	}
	if (results[0].figure && results[1].figure && results[0].unit == results[1].unit &&
	    results[0].relative == results[1].relative) {
		add_pair(context, &results[0], results[0].value, results[1].value);
		return;
	}
	if (results[0].figure)
		add_pair(context, &results[0], results[0].value, NAN);
	if (results[1].figure)
		add_pair(context, &results[1], NAN, results[1].value);
}

/* An item that only one side has may be a known zero on the other. */
static void add_items(struct context *context, const struct figure *figure)
{
	const struct subject *a = context->twins[0], *b = context->twins[1];
	size_t at;

	if (a)
		foreach(const void *, item, figure_items(figure, a))
			add_figure(context, figure, item);
	if (b)
		foreach(const void *, item, figure_items(figure, b))
			if (!a || !set_locate(figure_items(figure, a), object_compare,
					      figure->items->kind, item, &at))
				add_figure(context, figure, item);
}

static void add_subject(struct context *context)
{
	const struct subject *a = context->twins[0], *b = context->twins[1];
	const struct subject_type *type = context->either->type;
	const bool headlines_only = type->comparable && !(a && b && type->comparable(a, b));
	struct comparison *comparison = context->comparison;
	struct pool *pool = &comparison->pool;
	struct follower *follower;

	context->name = pool_copy(pool, context->either->name);
	context->leader = type->leader ? type->leader(context->twins, context->models, pool) : NULL;
	context->left_some_out = false;
	if (type->watches && type != context->asked) {
		const struct model *models = context->models;

		context->asked = type;
		context->both_watch = type->watches(&models[0]) && type->watches(&models[1]);
		context->both_see_all =
			type_sees_all(type, &models[0]) && type_sees_all(type, &models[1]);
	}
	for_each_figure(figure, type) {
		if (figure->flags & FIGURE_NOT_IN_DIFF ||
		    (headlines_only && !(figure->flags & FIGURE_HEADLINE)))
			continue;
		if (figure->items)
			add_items(context, figure);
		else
			add_figure(context, figure, NULL);
	}
	if (!context->left_some_out)
		return;
	follower = pool_take(pool, sizeof(*follower));
	*follower = (struct follower){ context->name, context->leader };
	set_append(pool, &comparison->followers, follower);
}

/* Goes through the two sorted lists side by side. */
static void add_subjects(struct context *context, const struct subject_list *a,
			 const struct subject_list *b)
{
	for (size_t i = 0, j = 0; i < a->count || j < b->count;) {
		int order = i < a->count ? -1 : 1;

		if (i < a->count && j < b->count)
			order = subjects_compare(&a->items[i], &b->items[j]);
		context->either = order <= 0 ? a->items[i] : b->items[j];
		context->twins[0] = order <= 0 ? a->items[i++] : NULL;
		context->twins[1] = order >= 0 ? b->items[j++] : NULL;
		add_subject(context);
	}
}

static int by_weight(const void *left, const void *right)
{
	const struct pair *a = *(void *const *)left, *b = *(void *const *)right;
	int order = strcmp(a->subject, b->subject);

	if (a->weight != b->weight)
		return a->weight < b->weight ? 1 : -1;
	return order ? order : strcmp(a->name, b->name);
}

void compare(struct comparison *comparison, const struct model models[2])
{
	struct context context = {
		.comparison = comparison,
		.models = models,
	};
	const double *awake = context.awake;
	struct subjects subjects[2] = { 0 };

	for (int i = 0; i < 2; i++) {
		context.awake[i] =
			ratio(awake_ns(&models[i]), as_double(model_elapsed_ns(&models[i])));
		subjects_list(&subjects[i], &models[i]);
		set_sort(as_set(&subjects[i].list), subjects_compare);
	}
	comparison->includes_suspend =
		fabs(awake[0] - awake[1]) >
		SUSPEND_MATTERS * (awake[0] > awake[1] ? awake[0] : awake[1]);

	add_subjects(&context, &subjects[0].list, &subjects[1].list);
	subjects_free(&subjects[0]);
	subjects_free(&subjects[1]);
	set_sort(as_set(&comparison->pairs), by_weight);
}

static void take_means(struct pair *pair, const struct runs runs[2], struct spread spreads[2])
{
	for (int i = 0; i < 2; i++) {
		spreads[i] = runs_spread(&runs[i], &pair->like, pair->figure, pair->item);
		if (spreads[i].unit != pair->unit || spreads[i].relative != pair->relative)
			spreads[i].mean = NAN;
		pair->values[i] = spreads[i].mean;
		pair->deviations[i] = spreads[i].deviation;
	}
	/* The sum of an amount depends on the number of runs. */
	if (pair->weight == 0 || pair->unit == UNIT_JOULES || pair->unit == UNIT_COUNT)
		pair->weight = weigh(pair, false);
}

void compare_runs(struct comparison *comparison, const struct model sums[2],
		  const struct runs runs[2])
{
	size_t kept = 0;

	comparison->of_sums = true;
	compare(comparison, sums);
	comparison->includes_suspend = false;
	foreach(struct pair *, pair, &comparison->pairs) {
		struct spread spreads[2];
		enum difference difference = DIFFERENCE_REAL;

		take_means(pair, runs, spreads);
		if (isnan(pair->values[0]) == isnan(pair->values[1])) {
			if (!(weigh(pair, false) > 0))
				continue;
			difference = spreads_compare(spreads[0], spreads[1]);
		}
		if (difference == DIFFERENCE_REAL)
			comparison->pairs.items[kept++] = pair;
		else if (difference == DIFFERENCE_UNSETTLED && !is_for_each_rate(pair->figure))
			set_append(&comparison->pool, &comparison->unsettled, pair);
		else
			comparison->within_noise++;
	}
	comparison->pairs.count = kept;
	set_sort(as_set(&comparison->unsettled), by_weight);
	set_sort(as_set(&comparison->pairs), by_weight);
}
