// SPDX-License-Identifier: GPL-2.0-only
#include "metrics/families.h"

#include "metrics/named.h"

static const struct family *const lists[] = {
	system_families, clock_families, gpu_families, cpu_families, energy_families,
};

/* Completes @family from the row of @field, and walks it. */
static void walk_field(struct walk *walk, struct family family, const struct field *field)
{
	if (!family.name) {
		family.name = field->metric;
		family.help = field->help;
	}
	family.type = field->type == SOCSTAT_FIELD_TOTAL ? FAMILY_COUNTER : FAMILY_GAUGE;
	walk_family(walk, &family, field);
}

static const struct field *field_of(const struct family *family)
{
	const struct field *field = family->kind->fields;

	while (field->offset != family->offset)
		field++;
	return field;
}

static bool names_a_metric(const struct field *field)
{
	return field->metric && !field_is_key(field) && !(field->flags & SOCSTAT_FIELD_LABEL);
}

static bool is_listed(const struct set *listed, const struct field *field)
{
	for (size_t i = 0; i < listed->count; i++)
		if (listed->items[i] == field)
			return true;
	return false;
}

static void walk_unlisted_fields(struct walk *walk, const struct kind *kind,
				 const struct set *listed)
{
	for_each_field(field, kind)
		if (names_a_metric(field) && !is_listed(listed, field))
			walk_field(walk, (struct family){ .kind = kind }, field);
	for_each_child_kind(child, kind)
		walk_unlisted_fields(walk, child, listed);
}

void families_walk(const struct model *model, const struct selection *selection,
		   visit_series *visit, void *context)
{
	struct walk walk = {
		.model = model, .selection = selection, .visit = visit, .context = context
	};
	struct set listed = { 0 }; /* struct field */
	struct pool pool = { 0 };

	for (size_t i = 0; i < COUNT_OF(lists); i++) {
		for (const struct family *family = lists[i]; family->kind; family++) {
			if (family->offset) {
				const struct field *field = field_of(family);

				walk_field(&walk, *family, field);
				set_append(&pool, &listed, field);
			} else if (family->named) {
				walk_named_counters(&walk, family);
			} else {
				walk_family(&walk, family, NULL);
			}
		}
	}
	walk_unlisted_fields(&walk, &model_kind, &listed);
	pool_free(&pool);
}
