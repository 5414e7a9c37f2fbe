// SPDX-License-Identifier: GPL-2.0-only
#include "metrics/metrics.h"

const char *family_suffix(const struct family *family)
{
	static const char *const suffixes[] = {
		[FAMILY_COUNTER] = "_total", [FAMILY_GAUGE] = "", [FAMILY_INFO] = "_info"
	};

	return suffixes[family->type];
}

/* The model keeps whole numbers, so it has @parts of them to some units. */
static const struct metric_unit {
	const char *name;
	uint32_t parts;
} units[] = {
	{ "seconds", BILLION }, { "celsius", 1000 }, { "joules", MILLION },
	{ "bytes", 1 },		{ "hertz", 1 },	     { "", 1 },
};

static const struct metric_unit *unit_of(const struct family *family)
{
	const char *last_word = strrchr(family->name, '_') + 1;
	const struct metric_unit *unit = units;

	while (*unit->name && strcmp(unit->name, last_word) != 0)
		unit++;
	return unit;
}

const char *family_unit(const struct family *family)
{
	return unit_of(family)->name;
}

void walk_label(struct walk *walk, const char *name, const char *value)
{
	if (value)
		walk->series.labels[walk->series.label_count++] = (struct label){ name, value };
}

void walk_emit_decimal(struct walk *walk, struct decimal value)
{
	walk->series.value = value;
	walk->visit(&walk->series, walk->context);
	walk->series.first = false;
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

static void label_object(struct walk *walk, const struct kind *kind, const void *object)
{
	for_each_field(field, kind) {
		if (field->type == SOCSTAT_FIELD_ID)
			walk_label(walk, field->metric,
				   spell_u64(walk->digits[walk->series.label_count],
					     FIELD_IN(uint64_t, object, field)));
		else if (field->type == SOCSTAT_FIELD_NAME || field->flags & SOCSTAT_FIELD_LABEL)
			walk_label(walk, field->metric, FIELD_IN(const char *, object, field));
		else
			break;
	}
}

/* Emits the series of the family's objects that are at or below @object, which is of @kind. */
static void walk_object(struct walk *walk, const struct kind *kind, const void *object)
{
	const struct family *family = walk->series.family;
	const size_t parent_labels = walk->series.label_count;
	const struct kind *below = family->kind;
	const struct set *children;

	if (kind->has_series && !kind->has_series(object, kind == below ? walk->field : NULL))
		return;
	if (kind == family->kind) {
		if (walk->field && !field_is_known(walk->field, object))
			return;
		label_object(walk, kind, object);
		family->collect(walk, object);
	} else {
		while (below->parent != kind)
			below = below->parent;
		children = kind_objects(below, object);
		if (!children->count ||
		    (below->selected && !below->selected(walk->selection, object)))
			return;
		label_object(walk, kind, object);
		foreach(const void *, child, children)
			walk_object(walk, below, child);
	}
	walk->series.label_count = parent_labels;
}

/* Visits each series of @family, which shows @field unless that is NULL. */
static void walk_family(struct walk *walk, const struct family *family, const struct field *field)
{
	walk->series.family = family;
	walk->series.first = true;
	walk->field = field;
	walk->unit_parts = unit_of(family)->parts;
	walk_object(walk, &model_kind, walk->model);
	walk->series.family = NULL;
}

struct counter_family {
	struct family family; /* first, so that a collect function can cast */
	const struct family *entry;
	const char *counter;
};

static void collect_count(struct walk *walk, const void *object)
{
	const struct counter_family *self = (const void *)walk->series.family;

	walk_emit(walk, self->entry->named->read(object, self->counter));
}

static void collect_sum(struct walk *walk, const void *model)
{
	const struct counter_family *self = (const void *)walk->series.family;
	const struct family *entry = self->entry;
	struct number sum = { 0 };

	foreach(const void *, object, kind_objects(entry->kind, model))
		number_add(&sum, entry->named->read(object, self->counter));
	walk_emit(walk, sum);
}

static void walk_named_counters(struct walk *walk, const struct family *entry)
{
	if (!kind_objects(entry->kind, walk->model)->count)
		return;
	for (const struct named_counter *row = entry->named->list; row->counter; row++) {
		struct counter_family self = {
			.family = { row->name, row->help, entry->kind, collect_count,
				    .type = FAMILY_COUNTER },
			.entry = entry,
			.counter = row->counter,
		};

		walk_family(walk, &self.family, NULL);
		if (!row->sum_name)
			continue;
		self.family =
			(struct family)COUNTER(model, row->sum_name, row->sum_help, collect_sum);
		walk_family(walk, &self.family, NULL);
	}
}

/* Completes @family from the row of @field, and walks it. */
static void walk_field(struct walk *walk, struct family family, const struct field *field)
{
	if (!family.name) {
		family.name = field->metric;
		family.help = field->help;
	}
	if (!family.collect)
		family.collect = walk_emit_field;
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

	for (const struct family *const *list = family_lists; *list; list++) {
		for (const struct family *family = *list; family->kind; family++) {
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
