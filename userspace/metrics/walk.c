// SPDX-License-Identifier: GPL-2.0-only
/* Finds the objects of one family, and labels their series. */
#include "metrics/walk.h"

static void limit_repeated_labels(struct series *series)
{
	if (series->repeated_labels > series->label_count)
		series->repeated_labels = series->label_count;
}

void walk_label(struct walk *walk, const char *name, const char *value)
{
	struct series *series = &walk->series;

	if (!value)
		return;
	limit_repeated_labels(series);
	series->labels[series->label_count++] = (struct label){ name, value };
}

void walk_emit_decimal(struct walk *walk, struct decimal value)
{
	struct series *series = &walk->series;

	/* This series may have fewer labels than the one before. */
	limit_repeated_labels(series);
	series->value = value;
	walk->visit(series, walk->context);
	series->first = false;
	series->repeated_labels = series->label_count;
}

static struct decimal in_unit(const struct walk *walk, uint64_t value)
{
	const uint32_t parts = walk->unit_parts;

	return (struct decimal){ .whole = value / parts,
				 .billionths = value % parts * (BILLION / parts) };
}

void walk_emit(struct walk *walk, struct number number)
{
	struct decimal decimal = in_unit(walk, number.value);

	/* No field in nanoseconds has a fraction, so at most one term is not 0. */
	decimal.billionths += number.billionths;
	if (number.known)
		walk_emit_decimal(walk, decimal);
}

static void emit_signed(struct walk *walk, int64_t value)
{
	struct decimal decimal = in_unit(walk, value < 0 ? -(uint64_t)value : (uint64_t)value);

	decimal.negative = value < 0;
	walk_emit_decimal(walk, decimal);
}

void walk_emit_field(struct walk *walk, const void *object)
{
	const struct field *field = walk->field;

	if (field->type == SOCSTAT_FIELD_SIGNED)
		emit_signed(walk, FIELD_IN(struct signed_number, object, field).value);
	else
		walk_emit(walk, FIELD_IN(struct number, object, field));
}

static inline void label_object(struct walk *walk, const struct kind *kind, const void *object,
				size_t at)
{
	struct series *series = &walk->series;
	size_t count = series->label_count;

	limit_repeated_labels(series);
	for_each_field(field, kind) {
		const char *value;

		if (field->type == SOCSTAT_FIELD_ID)
			value = spell_u64(walk->digits[count], FIELD_IN(uint64_t, object, field));
		else if (field->type == SOCSTAT_FIELD_NAME || field->flags & SOCSTAT_FIELD_LABEL)
			value = FIELD_IN(const char *, object, field);
		else
			break;
		if (value)
			series->labels[count++] = (struct label){ field->metric, value };
	}
	if (!series->label_count) {
		series->owner = object;
		series->owner_at = at;
		series->owner_labels = count;
	}
	series->label_count = count;
}

/* A family's field is one of the two. */
_Static_assert(offsetof(struct number, known) == offsetof(struct signed_number, known),
	       "both kinds of number must say alike whether they are known");

/* The first of @objects from @at on that has the family's field. Most have few of their fields. */
static inline size_t next_with_field(const struct walk *walk, const struct set *objects, size_t at)
{
	const struct field *field = walk->field;

	while (field && at < objects->count &&
	       !*((bool *)&FIELD_IN(char, objects->items[at], field) +
		  offsetof(struct number, known)))
		at++;
	return at;
}

/* Emits the series of @objects, which are of the family's own kind. */
static void collect(struct walk *walk, const struct set *objects, size_t first)
{
	const struct family *family = walk->series.family;
	const size_t parent_labels = walk->series.label_count;

	for (size_t at = first; at < objects->count; at = next_with_field(walk, objects, at + 1)) {
		label_object(walk, family->kind, objects->items[at], at);
		if (family->collect)
			family->collect(walk, objects->items[at]);
		else
			walk_emit_field(walk, objects->items[at]);
		walk->series.label_count = parent_labels;
	}
}

/* @path has the kinds from the family's own, at 0, up to that of @object, which is at @at in its set. */
static void walk_below(struct walk *walk, const void *object, size_t at,
		       const struct kind *const *path, size_t level)
{
	const struct kind *kind = path[level - 1];
	const struct set *children = kind_objects(kind, object);
	const size_t parent_labels = walk->series.label_count;
	const size_t first = level > 1 ? 0 : next_with_field(walk, children, 0);

	if (first == children->count ||
	    (kind->selected && !kind->selected(walk->selection, object)))
		return;
	if (path[level]->parent)
		label_object(walk, path[level], object, at);
	if (level == 1)
		collect(walk, children, first);
	else
		for (size_t i = 0; i < children->count; i++)
			walk_below(walk, children->items[i], i, path, level - 1);
	walk->series.label_count = parent_labels;
}

void walk_family(struct walk *walk, const struct family *family, const struct field *field)
{
	const struct set root = { (void **)&walk->model, 1 };
	const struct kind *path[KIND_DEPTH_MAX + 1];
	size_t level = 0;

	walk->series.family = family;
	walk->series.first = true;
	walk->series.label_count = 0;
	walk->series.repeated_labels = 0;
	walk->field = field;
	walk->unit_parts = family_unit_parts(family);

	for (path[0] = family->kind; path[level]->parent; level++)
		path[level + 1] = path[level]->parent;
	if (level)
		walk_below(walk, walk->model, 0, path, level);
	else
		collect(walk, &root, next_with_field(walk, &root, 0));
}
