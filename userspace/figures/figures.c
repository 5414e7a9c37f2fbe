// SPDX-License-Identifier: GPL-2.0-only
#include "figures/figures.h"

const struct subject_type *const subject_types[] = {
	&clock_subjects,  &gpu_subjects, &core_type_subjects,
	&system_subjects, NULL,
};

void subjects_add(struct subjects *subjects, const struct subject *subject,
		  const char *group, const char *name)
{
	struct subject *copy = pool_take(&subjects->pool, sizeof(*copy));

	*copy = *subject;
	copy->name =
		name ? pool_join(&subjects->pool, group, "/", name) : group;
	set_append(&subjects->pool, &subjects->list, copy);
}

void subjects_list(struct subjects *subjects, const struct model *model)
{
	for (const struct subject_type *const *type = subject_types; *type;
	     type++)
		(*type)->list(subjects, model);
}

void subjects_free(struct subjects *subjects)
{
	pool_free(&subjects->pool);
}

struct result figure_compute(const struct figure *figure,
			     const struct subject *subject, const void *item)
{
	struct result result = { .figure = figure,
				 .subject = subject,
				 .item = item,
				 .unit = figure->unit };

	result.value = figure->formula(&result);
	result.estimated &= !isnan(result.value);
	return result;
}

struct result figure_get(const struct subject *subject, const char *name,
			 const void *item)
{
	for_each_figure(figure, subject->type)
		if (!strcmp(figure->name, name))
			return figure_compute(figure, subject, item);
	die("no %s figure is called %s", subject->type->name, name);
}

const char *result_name(const struct result *result, struct pool *pool)
{
	const struct figure *figure = result->figure;
	const struct subject *subject = result->subject;
	const struct subject_type *type = subject->type;

	if (figure->item_prefix && type->format_item)
		return pool_join(pool, figure->item_prefix, "",
				 type->format_item(subject, result->item).text);
	if (figure->item_prefix)
		return pool_join(pool, figure->item_prefix, "",
				 FIELD_IN(const char *, result->item,
					  type->item_kind->fields));
	if (figure->raw_name && result->unit == UNIT_RAW_RATE)
		return figure->raw_name;
	return figure->name;
}
