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
				 .billionths =
					 value % parts * (BILLION / parts) };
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
	struct decimal decimal =
		in_unit(walk, value < 0 ? -(uint64_t)value : (uint64_t)value);

	decimal.negative = value < 0;
	walk_emit_decimal(walk, decimal);
}

void walk_emit_field(struct walk *walk, const void *object)
{
	const struct field *field = walk->field;

	if (field->type == SOCSTAT_FIELD_SIGNED)
		emit_signed(
			walk,
			FIELD_IN(struct signed_number, object, field).value);
	else
		walk_emit(walk, FIELD_IN(struct number, object, field));
}

static void label_object(struct walk *walk, const struct kind *kind,
			 const void *object)
{
	for_each_field(field, kind) {
		if (field->type == SOCSTAT_FIELD_ID)
			walk_label(
				walk, field->metric,
				spell_u64(
					walk->digits[walk->series.label_count],
					FIELD_IN(uint64_t, object, field)));
		else if (field->type == SOCSTAT_FIELD_NAME ||
			 field->flags & SOCSTAT_FIELD_LABEL)
			walk_label(walk, field->metric,
				   FIELD_IN(const char *, object, field));
		else
			return;
	}
}

static void collect(struct walk *walk, const void *object)
{
	const struct family *family = walk->series.family;

	/* Most fields of most objects are unknown, so don't label those. */
	if (walk->field && !field_is_known(walk->field, object))
		return;
	label_object(walk, family->kind, object);
	if (walk->field && !family->collect)
		walk_emit_field(walk, object);
	else
		family->collect(walk, object);
}

/* @path has the kinds from the family's own, at 0, up to that below @parent. */
static void walk_below(struct walk *walk, const void *parent,
		       const struct kind *const *path, size_t level)
{
	const struct kind *kind = path[level];
	const size_t parent_labels = walk->series.label_count;

	if (kind->selected && !kind->selected(walk->selection, parent))
		return;
	foreach(const void *, object, kind_objects(kind, parent)) {
		if (level) {
			label_object(walk, kind, object);
			walk_below(walk, object, path, level - 1);
		} else {
			collect(walk, object);
		}
		walk->series.label_count = parent_labels;
	}
}

void walk_family(struct walk *walk, const struct family *family,
		 const struct field *field)
{
	const struct kind *path[KIND_DEPTH_MAX];
	size_t depth = 0;

	walk->series.family = family;
	walk->series.first = true;
	walk->series.label_count = 0;
	walk->series.repeated_labels = 0;
	walk->field = field;
	walk->unit_parts = family_unit_parts(family);

	for (const struct kind *kind = family->kind; kind->parent;
	     kind = kind->parent)
		path[depth++] = kind;
	if (depth)
		walk_below(walk, walk->model, path, depth - 1);
	else
		collect(walk, walk->model);
}
