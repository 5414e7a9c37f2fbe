// SPDX-License-Identifier: GPL-2.0-only
#include "figures/figures.h"

void subjects_add(struct subjects *subjects, const struct subject *subject, const char *group,
		  const char *name)
{
	struct subject *copy = pool_clone(&subjects->pool, (struct subject *)subject);

	copy->name = name ? pool_join(&subjects->pool, group, "/", name) : group;
	set_append(&subjects->pool, &subjects->list, copy);
}

static void add_objects(struct subjects *subjects, const struct subject_type *type,
			const struct model *model)
{
	foreach(const void *, object, kind_objects(type->kind, model))
		subjects_add(subjects,
			     &(struct subject){ .type = type,
						.model = model,
						.object = object,
						.absent_while_off = type->watches },
			     type->group, FIELD_IN(const char *, object, type->kind->fields));
}

void subjects_list(struct subjects *subjects, const struct model *model)
{
	for_each_type(type) {
		if (type->list)
			type->list(subjects, model);
		else
			add_objects(subjects, type, model);
	}
}

int subjects_compare(const void *left, const void *right)
{
	const struct subject *a = *(void *const *)left, *b = *(void *const *)right;
	const int order = strcmp(a->name, b->name);

	return order ? order : strcmp(a->type->name, b->type->name);
}

void subjects_free(struct subjects *subjects)
{
	pool_free(&subjects->pool);
}

const struct set *figure_items(const struct figure *figure, const struct subject *subject)
{
	const struct items *items = figure->items;

	return items->of ? items->of(subject) : kind_objects(items->kind, subject->object);
}

struct result figure_get(const struct subject *subject, const struct figure *figure,
			 const void *item)
{
	struct result result = { figure, subject, item, .value = NAN, .unit = figure->unit };

	if (figure >= subject->type->figures && figure < subject->type->figures_end)
		result.value = figure->formula(&result);
	result.estimated &= !isnan(result.value);
	return result;
}

static void visit_if_known(struct result result, visit_result *visit, void *context)
{
	if (!isnan(result.value))
		visit(context, &result);
}

void figures_walk(const struct subject *subject, const struct selection *selection,
		  visit_result *visit, void *context)
{
	for_each_figure(figure, subject->type) {
		const struct kind *kind = figure->items ? figure->items->kind : NULL;

		if (!kind)
			visit_if_known(figure_get(subject, figure, NULL), visit, context);
		else if (!selection || !kind->selected ||
			 kind->selected(selection, subject->object))
			foreach(const void *, item, figure_items(figure, subject))
				visit_if_known(figure_get(subject, figure, item), visit, context);
	}
}

static double covered_ns(const struct result *result)
{
	const struct subject *subject = result->subject;
	const struct field *since = kind_field_with(subject->type->kind, SOCSTAT_FIELD_SINCE);

	return awake_since_ns(subject->model, FIELD_IN(struct number, subject->object, since));
}

double share_of_time_awake(struct result *result)
{
	return at_most_one(ratio(as_double(figure_total(result->figure, result->subject)),
				 covered_ns(result)));
}

double count_per_second_awake(struct result *result)
{
	return ratio(as_double(figure_total(result->figure, result->subject)) * 1e9,
		     covered_ns(result));
}

struct ranked {
	struct subject subject; /* first, so that the caller can take it for one */
	double value;
};

static int greatest_first(const void *left, const void *right)
{
	const struct ranked *a = *(void *const *)left, *b = *(void *const *)right;

	if (a->value != b->value)
		return a->value < b->value ? 1 : -1;
	return strcmp(a->subject.name, b->subject.name);
}

struct subject_list subjects_ranked(struct subjects *subjects, const struct figure *figure)
{
	struct subject_list list = { 0 };

	foreach(const struct subject *, subject, &subjects->list) {
		struct ranked ranked = { *subject, figure_value(subject, figure) };

		if (ranked.value > 0)
			set_append(&subjects->pool, &list,
				   &pool_clone(&subjects->pool, &ranked)->subject);
	}
	set_sort(as_set(&list), greatest_first);
	return list;
}

const char *result_name(const struct result *result, struct pool *pool)
{
	const struct figure *figure = result->figure;
	const struct items *items = figure->items;

	if (items && items->format)
		return pool_join(pool, figure->item_prefix, "",
				 items->format(result->subject, result->item).text);
	if (items)
		return pool_join(pool, figure->item_prefix, "",
				 FIELD_IN(const char *, result->item, items->kind->fields));
	if (figure->raw_name && result->unit == UNIT_RAW_RATE)
		return figure->raw_name;
	return figure->name;
}
