/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * A figure is a mean, a share or a ratio that is worked out from totals. Each
 * has one row, with one formula in C and the same formula in PromQL. Every
 * output gets its figures from those rows.
 */
#ifndef SOCSTAT_FIGURES_H
#define SOCSTAT_FIGURES_H

#include <math.h>

#include "base/units.h"
#include "model/model.h"
#include "model/selection.h"

struct drawing;

/* What a figure is about, such as one clock, or the system. */
struct subject {
	const struct subject_type *type;
	const struct model *model;
	const char *name; /* as in cpufreq/policy0 */
	const void *object; /* what the type's formulas read */
	const void *shared; /* what the type worked out once for all its subjects */
	/* It is absent from a model in which it was never switched on. */
	bool absent_while_off;
	/* Nothing about it has changed. There may be hundreds of these. */
	bool is_steady;
	/* It is on for the sake of another subject, which diff lists first. */
	bool is_secondary;
};

/* One figure of one subject. */
struct result {
	const struct figure *figure;
	const struct subject *subject;
	/* Formulas read only its key, so it may come from another model. */
	const void *item;
	double value; /* NAN where it is not known */
	enum unit unit;
	bool estimated; /* from totals that cover only part of the time */
	bool relative; /* from the kernel's energy model, and so fit only for comparisons */
};

/* For how much of a window a figure is known. */
struct coverage {
	double share;
	const char *why; /* a clause about the rest; NULL if there is no rest */
	bool is_off; /* it has no value only because the subject is switched off */
};

#define COVERS_ALL ((struct coverage){ .share = 1 })

/* Things of one kind that a subject has several of, such as a clock's rates. */
struct items {
	const struct kind *kind;
	/* Optional. Without it, they are the children of the subject's object. */
	const struct set *(*of)(const struct subject *subject);
	/* Optional. Without it, an item's key is a name, and is used. */
	struct formatted (*format)(const struct subject *subject, const void *item);
	/* For items with no prefix: whether one can be called @name. It may change @unit. */
	bool (*is_name)(const char *name, enum unit *unit);
	/* Optional: false for an item that @subject can't have, so that its 0 would mislead. */
	bool (*can_have)(const struct subject *subject, const void *item);
	/* Optional, for items that may have any name: those that every board has, and NULL. */
	const char *const *usual_names;
};

struct figure {
	const char *name; /* public, in JSON and TSV */
	/* Returns the value. It may set @result's unit and estimated. */
	double (*formula)(struct result *result);
	const char *promql;

	/* If set, there is a figure for each item, named by the prefix and the item. */
	const struct items *items;
	const char *item_prefix;
	/* If set, this is that figure's highest value, and a single reading has only that one. */
	const struct figure *peak_of;
	const char *raw_name; /* takes the place of @name for a rate with no unit */
	const char *counters[2]; /* for @formula */
	uint16_t offset; /* for @formula: of a total in the subject's object */
	uint16_t flags; /* enum figure_flag */
	uint8_t unit; /* enum unit */
	/* In diff, a change in a count per second well below this hardly counts. */
	float noise;
};

enum figure_flag {
	/* It tells why a clock ran at its rates. show gives it a bar unless it is 0. */
	FIGURE_CONDITION = 1 << 0,
	/* diff leaves it out. */
	FIGURE_NOT_IN_DIFF = 1 << 1,
	/* diff lists it even for a subject that the other side can't be paired with. */
	FIGURE_HEADLINE = 1 << 2,
	/* It tells whether a thing is on at all, which diff ranks above its rate. */
	FIGURE_POWER = 1 << 3,
	/* A share of the time awake, for something that stops in system suspend. */
	FIGURE_TIME_ON = 1 << 4,
	/* The same, for something that system suspend is a case of. */
	FIGURE_TIME_OFF = 1 << 5,
	/* It describes the run, and not the board. diff lists it after those that do. */
	FIGURE_OF_RUN = 1 << 6,
	/* It describes the work, so in diff it counts only as far as there was any. */
	FIGURE_OF_WORK = 1 << 7,
	/* It is a counter of an exported timeline. */
	FIGURE_MAIN = 1 << 8,
};

struct subject_list {
	SET_OF(const struct subject);
};

/* Starts zeroed. */
struct subjects {
	struct subject_list list; /* in the order of subject_types */
	struct pool pool;
};

struct subject_type {
	const char *name;
	const struct figure *figures, *figures_end;
	/* Each object of @kind is a subject, named GROUP/KEY; unless */
	const struct kind *kind;
	const char *group;
	/* this calls subjects_add() for each subject in @model. */
	void (*list)(struct subjects *subjects, const struct model *model);
	/* Optional. Without it, the tables and top list its figures. */
	const struct drawing *drawing;

	/* Optional, for a type whose totals may not cover all of the time awake. */
	struct coverage (*coverage)(const struct result *result);
	/* Optional. For how long @model would have listed any subject that @glob can match. */
	struct coverage (*listing_coverage)(const struct model *model, const char *glob);
	/* With absent_while_off: whether @model would have a subject that was switched on. */
	bool (*watches)(const struct model *model);
	/*
	 * Optional. Whether @model may lack one in @group that was on all along. If so, and @why
	 * is not NULL, this appends sentences that say how much it has, and how to get the rest.
	 */
	bool (*has_blind_spot)(const struct model *model, struct text *why);
	/* Optional. From 0 to 1: how much work it had, for FIGURE_OF_WORK. */
	double (*significance)(const struct subject *subject);
	/* Optional. If set, diff pairs two subjects of one name only if it agrees. */
	bool (*comparable)(const struct subject *a, const struct subject *b);
	/*
	 * Optional. The name of another subject that this one only follows, in both
	 * @models; or NULL. One of @twins is NULL if that model lacks the subject.
	 */
	const char *(*leader)(const struct subject *const twins[2], const struct model models[2],
			      struct pool *pool);
};

/* subjects/all.c defines it, and ends it with NULL. */
extern const struct subject_type *const subject_types[];

/* clang-format off */
/*
 * For the initializer of a type. Its rows are the members of a struct, so that code refers
 * to one by a name that the compiler checks, as in &clock_figures.mean.
 */
#define TYPE_FIGURES(rows) \
	.figures = (const struct figure *)&(rows), .figures_end = (const struct figure *)(&(rows) + 1)

/* NOLINTBEGIN(bugprone-macro-parentheses): a declaration can't have them. */
#define for_each_figure(row, type) \
	for (const struct figure *row = (type)->figures; row < (type)->figures_end; row++)

#define for_each_type(type) \
	for (const struct subject_type *const *type##_at = subject_types, *type; \
	     (type = *type##_at); type##_at++)

/* Each subject of one type in a struct subjects. */
#define for_each_subject(item, subjects, of_type) \
	foreach(const struct subject *, item, &(subjects)->list) \
		if (item->type != (of_type)) {} else
/* NOLINTEND(bugprone-macro-parentheses) */
/* clang-format on */

/* The rest of the row of a figure for each of @list, as in "at 600 MHz". */
#define FOR_EACH(list, prefix) .items = &(list), .item_prefix = (prefix)

/* Fills @subjects, which @model must outlast. */
void subjects_list(struct subjects *subjects, const struct model *model);
void subjects_free(struct subjects *subjects);

/* Adds a copy of @subject, named GROUP/NAME, or @group if @name is NULL. */
void subjects_add(struct subjects *subjects, const struct subject *subject, const char *group,
		  const char *name);

/* By name, and then by type. It takes pointers to items of a list, as set_sort() gives them. */
int subjects_compare(const void *left, const void *right);

/* The subjects whose @figure is above 0, the greatest first. It is in the pool of @subjects. */
struct subject_list subjects_ranked(struct subjects *subjects, const struct figure *figure);

/* Whether a subject of @type that is absent_while_off, and that @model lacks, was off. */
static inline bool type_sees_all(const struct subject_type *type, const struct model *model)
{
	return type->watches && type->watches(model) &&
	       !(type->has_blind_spot && type->has_blind_spot(model, NULL));
}

/* Only for a figure that has items. */
const struct set *figure_items(const struct figure *figure, const struct subject *subject);

/* @item is NULL unless the figure has items. Another type's figure is not known. */
struct result figure_get(const struct subject *subject, const struct figure *figure,
			 const void *item);

/* Calls @visit for each figure of @subject that is known. Without @selection, for all items. */
typedef void visit_result(void *context, const struct result *result);
void figures_walk(const struct subject *subject, const struct selection *selection,
		  visit_result *visit, void *context);

/* The value, unless it is an amount that leaves some out, and so can't be compared. */
static inline double result_if_whole(struct result result)
{
	return result.estimated && result.unit == UNIT_JOULES ? NAN : result.value;
}

/* The value of a figure that has no items. */
static inline double figure_value(const struct subject *subject, const struct figure *figure)
{
	return figure_get(subject, figure, NULL).value;
}

static inline struct formatted format_figure(const struct subject *subject,
					     const struct figure *figure, const void *item)
{
	const struct result result = figure_get(subject, figure, item);

	return format_value(result.value, result.unit);
}

/* The public name of @result's figure, as in "at 600 MHz". */
const char *result_name(const struct result *result, struct pool *pool);

/* The total at @figure's offset in the object of @subject. */
static inline struct number figure_total(const struct figure *figure, const struct subject *subject)
{
	return FIELD_IN(struct number, subject->object, figure);
}

/* The arithmetic of formulas. What is not known is NAN, and stays so. */
static inline double as_double(struct number number)
{
	return number.known ? (double)number.value + number.billionths / 1e9 : NAN;
}

static inline double ratio(double numerator, double denominator)
{
	return denominator > 0 ? numerator / denominator : NAN;
}

static inline double per_second(struct number count, struct number ns)
{
	return ratio(as_double(count) * 1e9, as_double(ns));
}

static inline double awake_ns(const struct model *model)
{
	return as_double(model_elapsed_ns(model)) - (double)model->suspended_ns.value;
}

/* The time awake that a total covers, given its SINCE_BOOT_FIELD. */
static inline double awake_since_ns(const struct model *model, struct number since)
{
	if (!since.value && model->loaded_ns.value)
		return as_double(model->monotonic_ns);
	return awake_ns(model) + (double)model->unloaded_ns.value;
}

/* For a share of two totals that were not read in step. */
static inline double at_most_one(double share)
{
	return share > 1 ? 1 : share;
}

/* For a factor of a cost, where not knowing must not hide a finding. */
static inline double or_else(double value, double fallback)
{
	return isnan(value) ? fallback : value;
}

static inline double as_celsius(struct signed_number temperature)
{
	return temperature.known ? (double)temperature.value / 1000 : NAN;
}

/* Coverage. A verdict needs enough of it. */

/* For totals that cover @ns of the time awake. @ns may be NAN, for none. */
struct coverage coverage_of(const struct model *model, double ns, const char *why);

/* None if @source has failed. */
struct coverage coverage_of_source(const struct model *model, const char *source);

static inline struct coverage coverage_least(struct coverage a, struct coverage b)
{
	return b.share < a.share ? b : a;
}

bool coverage_is_enough(struct coverage coverage);

/* Reduces @own, which is of the time that @model has, by what its window lacks. */
struct coverage coverage_in_window(const struct model *model, struct coverage own);

/* These two call the type's methods. */
struct coverage result_coverage(const struct result *result);
struct coverage listing_coverage(const struct subject_type *type, const struct model *model,
				 const char *glob);

/* Whether @glob can match @prefix and some name after it, which has slashes only if a @path. */
bool glob_can_match(const char *glob, const char *prefix, bool path);

/* Two formulas, for a total in an object that has a SINCE_BOOT_FIELD. promql.h has their rows. */
double share_of_time_awake(struct result *result);
double count_per_second_awake(struct result *result);

static inline struct formatted format_ns(struct number ns)
{
	return format_value(as_double(ns) / 1e9, UNIT_SECONDS);
}

#endif
