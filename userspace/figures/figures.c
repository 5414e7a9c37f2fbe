// SPDX-License-Identifier: GPL-2.0-only
#include "figures/figures.h"

const struct subject_type *const subject_types[] = {
	&clock_subjects, &gpu_subjects,	   &core_type_subjects, &cgroup_subjects, &program_subjects,
	&zone_subjects,	 &wakeup_subjects, &meter_subjects,	&system_subjects, NULL,
};

void subjects_add(struct subjects *subjects, const struct subject *subject, const char *group,
		  const char *name)
{
	struct subject *copy = pool_take(&subjects->pool, sizeof(*copy));

	*copy = *subject;
	copy->name = name ? pool_join(&subjects->pool, group, "/", name) : group;
	set_append(&subjects->pool, &subjects->list, copy);
}

void subjects_add_each(struct subjects *subjects, const struct subject_type *type,
		       const struct model *model, const struct kind *kind, const char *group)
{
	foreach(const void *, object, kind_objects(kind, model))
		subjects_add(subjects,
			     &(struct subject){ .type = type, .model = model, .object = object },
			     group, FIELD_IN(const char *, object, kind->fields));
}

void subjects_list(struct subjects *subjects, const struct model *model)
{
	for (const struct subject_type *const *type = subject_types; *type; type++)
		(*type)->list(subjects, model);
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

struct result figure_compute(const struct figure *figure, const struct subject *subject,
			     const void *item)
{
	struct result result = {
		.figure = figure, .subject = subject, .item = item, .unit = figure->unit
	};

	result.value = figure->formula(&result);
	result.estimated &= !isnan(result.value);
	return result;
}

const struct figure *figure_named(const struct subject_type *type, const char *name)
{
	for_each_figure(figure, type)
		if (!strcmp(figure->name, name))
			return figure;
	die("no %s figure is called %s", type->name, name);
}

struct result figure_get(const struct subject *subject, const char *name, const void *item)
{
	return figure_compute(figure_named(subject->type, name), subject, item);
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

struct set subjects_ranked(struct subjects *subjects, const struct subject_type *type,
			   const char *figure)
{
	struct set list = { 0 };

	foreach(const struct subject *, subject, &subjects->list) {
		const double value = subject->type == type ? figure_value(subject, figure) : 0;
		struct ranked *ranked;

		if (!(value > 0))
			continue;
		ranked = pool_take(&subjects->pool, sizeof(*ranked));
		*ranked = (struct ranked){ *subject, value };
		set_append(&subjects->pool, &list, ranked);
	}
	if (list.count)
		qsort(list.items, list.count, sizeof(void *), greatest_first);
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
