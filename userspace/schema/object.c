// SPDX-License-Identifier: GPL-2.0-only
#include <ctype.h>
#include <stdio.h>

#include "schema/kind.h"
#include "socstat/escape.h"

struct set *kind_objects(const struct kind *kind, const void *parent)
{
	size_t place = 0;

	if (kind->offset)
		return (struct set *)((char *)parent + kind->offset);
	while (kind->parent->children[place] != kind)
		place++;
	return (struct set *)((char *)parent + kind->parent->sets_offset) + place;
}

const struct field *kind_record_end(const struct kind *kind, const struct field *first)
{
	const struct field *end = first + 1;

	while (end < kind->fields_end &&
	       (end->record == first->record || !strcmp(end->record, first->record)))
		end++;
	return end;
}

static const char *copy_escaped(struct pool *pool, const char *escaped, char kept)
{
	char *name = pool_take(pool, SOCSTAT_ESCAPED_SIZE(strlen(escaped)));
	char *out = name;

	for (; *escaped; escaped++) {
		if (socstat_is_plain(*escaped, out == name) || *escaped == '%' || *escaped == kept)
			*out++ = *escaped;
		else
			out += sprintf(out, "%%%02X", (unsigned char)*escaped);
	}
	return name;
}

const char *name_copy(struct pool *pool, const char *escaped)
{
	return copy_escaped(pool, escaped, '%');
}

const char *field_name_copy(struct pool *pool, const struct field *field, const char *escaped)
{
	return copy_escaped(pool, escaped, field->flags & SOCSTAT_FIELD_PATH ? '/' : '%');
}

const char *line_copy(struct pool *pool, const char *line)
{
	char *copy = pool_take(pool, strlen(line) + 1);

	for (char *out = copy; *line; line++)
		*out++ = isprint((unsigned char)*line) ? *line : (char)'?';
	return copy;
}

int object_compare(const void *kind, const void *left, const void *right)
{
	for_each_key(key, (const struct kind *)kind) {
		int order;

		if (key->type == SOCSTAT_FIELD_ID) {
			const uint64_t a = FIELD_IN(uint64_t, left, key);
			const uint64_t b = FIELD_IN(uint64_t, right, key);

			order = (a > b) - (a < b);
		} else {
			order = strcmp(FIELD_IN(const char *, left, key),
				       FIELD_IN(const char *, right, key));
		}
		if (order)
			return order;
	}
	return 0;
}

void *object_find(const struct kind *kind, const void *parent, const void *key)
{
	const struct set *set = kind_objects(kind, parent);
	size_t at;

	return set_locate(set, object_compare, kind, key, &at) ? set->items[at] : NULL;
}

void *object_add(struct pool *pool, const struct kind *kind, void *parent, const void *key)
{
	struct set *set = kind_objects(kind, parent);
	size_t at = set->count;
	void *object;

	if (set->count == kind->limit)
		return NULL;
	object = pool_take(pool, kind->size);
	for_each_key(field, kind) {
		if (field->type == SOCSTAT_FIELD_ID)
			FIELD_IN(uint64_t, object, field) = FIELD_IN(uint64_t, key, field);
		else
			FIELD_IN(const char *, object, field) =
				field_name_copy(pool, field, FIELD_IN(const char *, key, field));
	}
	/* Objects nearly always come in order. */
	if (at && object_compare(kind, object, set->items[at - 1]) <= 0 &&
	    set_locate(set, object_compare, kind, object, &at))
		return NULL;
	set_insert(pool, set, at, object);
	return object;
}

void field_copy(struct pool *pool, const struct field *field, void *into, const void *from)
{
	const char *text;

	switch (field->type) {
	case SOCSTAT_FIELD_TOTAL:
	case SOCSTAT_FIELD_GAUGE:
		FIELD_IN(struct number, into, field) =
			from ? FIELD_IN(struct number, from, field) : (struct number){ 0 };
		break;
	case SOCSTAT_FIELD_SIGNED:
		FIELD_IN(struct signed_number, into, field) =
			from ? FIELD_IN(struct signed_number, from, field) :
			       (struct signed_number){ 0 };
		break;
	case SOCSTAT_FIELD_ID:
		FIELD_IN(uint64_t, into, field) = from ? FIELD_IN(uint64_t, from, field) : 0;
		break;
	default:
		text = from ? FIELD_IN(const char *, from, field) : NULL;
		FIELD_IN(const char *, into, field) = text ? pool_copy(pool, text) : NULL;
	}
}

void objects_copy(struct pool *pool, const struct kind *kind, void *into, const void *from)
{
	const struct set *objects = kind_objects(kind, from);
	struct set *copies = kind_objects(kind, into);

	foreach(const void *, object, objects) {
		void *copy = pool_take(pool, kind->size);

		object_copy(pool, kind, copy, object);
		/* The originals come in order, so the set stays sorted. */
		set_append(pool, copies, copy);
	}
}

void object_copy(struct pool *pool, const struct kind *kind, void *into, const void *from)
{
	for_each_field(field, kind)
		field_copy(pool, field, into, from);
	for_each_child_kind(child, kind)
		objects_copy(pool, child, into, from);
}
