// SPDX-License-Identifier: GPL-2.0-only
#include <inttypes.h>

#include "schema/kind.h"

static void add_value(struct text *out, const struct field *field, const void *object)
{
	const bool has_fraction = field->flags & SOCSTAT_FIELD_FRACTION;

	text_add(out, " ");
	if (!field_is_known(field, object)) {
		text_add(out, has_fraction ? "- -" : "-");
		return;
	}
	switch (field->type) {
	case SOCSTAT_FIELD_TOTAL:
	case SOCSTAT_FIELD_GAUGE:
		text_add_u64(out, FIELD_IN(struct number, object, field).value);
		if (has_fraction)
			text_printf(out, " %" PRIu32,
				    FIELD_IN(struct number, object, field).billionths);
		break;
	case SOCSTAT_FIELD_SIGNED:
		text_printf(out, "%" PRId64, FIELD_IN(struct signed_number, object, field).value);
		break;
	case SOCSTAT_FIELD_ID:
		text_add_u64(out, FIELD_IN(uint64_t, object, field));
		break;
	default:
		text_add(out, FIELD_IN(const char *, object, field));
	}
}

static bool is_worth_writing(const struct field *first, const struct field *end, const void *object)
{
	for (const struct field *field = first; field < end; field++)
		if (field->flags & SOCSTAT_FIELD_ALWAYS || field_is_known(field, object))
			return true;
	return false;
}

/* Writes the fields from @first up to @end as one line, if there is need. */
static void write_line(struct text *out, struct text *keys, const struct field *first,
		       const struct field *end, const void *object)
{
	if (!is_worth_writing(first, end, object))
		return;
	text_add(out, first->record);
	text_add(out, text_string(keys));
	if (first->flags & SOCSTAT_FIELD_NAMED)
		text_printf(out, " %s", first->name);
	for (const struct field *field = first; field < end; field++)
		if (!field_is_key(field))
			add_value(out, field, object);
	text_add(out, "\n");
}

/* @keys holds the keys of the object's parents, each after a space. */
static void write_object(struct text *out, struct text *keys, const struct kind *kind,
			 const void *object)
{
	const size_t parents_length = keys->length;
	const struct field *first, *end;

	for_each_key(key, kind)
		add_value(keys, key, object);
	for (first = kind->fields; first < kind->fields_end; first = end) {
		end = first->flags & SOCSTAT_FIELD_NAMED ? first + 1 : kind_record_end(kind, first);
		write_line(out, keys, first, end, object);
	}
	for_each_child_kind(child, kind)
		foreach(const void *, below, kind_objects(child, object))
			if (!object_is_implied(child, below))
				write_object(out, keys, child, below);
	keys->length = parents_length;
}

void records_write(struct text *out, const struct kind *kind, const void *root)
{
	struct text keys = { 0 };

	write_object(out, &keys, kind, root);
	text_free(&keys);
}
