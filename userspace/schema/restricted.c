// SPDX-License-Identifier: GPL-2.0-only
#include "schema/restricted.h"

static bool is_restricted(const struct field *field)
{
	return field->flags & SOCSTAT_FIELD_RESTRICTED;
}

/* The module then writes no record of such an object, so its name is restricted too. */
static bool is_wholly_restricted(const struct kind *kind)
{
	for_each_field(field, kind)
		if (!field_is_key(field))
			return is_restricted(field);
	return false;
}

/* So that the thousands of objects which have no restricted part aren't visited. */
static bool may_have_any(const struct kind *kind)
{
	for_each_child_kind(child, kind)
		if (may_have_any(child))
			return true;
	return kind_field_with(kind, SOCSTAT_FIELD_RESTRICTED);
}

bool restricted_any(const struct kind *kind, const void *object)
{
	for_each_field(field, kind)
		if (is_restricted(field) && field_is_known(field, object))
			return true;
	for_each_child_kind(child, kind) {
		if (!may_have_any(child))
			continue;
		foreach(const void *, below, kind_objects(child, object))
			if (is_wholly_restricted(child) || restricted_any(child, below))
				return true;
	}
	return false;
}

void restricted_replace(struct pool *pool, const struct kind *kind, void *object, const void *from)
{
	for_each_field(field, kind)
		if (is_restricted(field))
			field_copy(pool, field, object, from);
	for_each_child_kind(child, kind) {
		if (is_wholly_restricted(child)) {
			*kind_objects(child, object) = (struct set){ 0 };
			if (from)
				objects_copy(pool, child, object, from);
		} else if (may_have_any(child)) {
			foreach(void *, below, kind_objects(child, object))
				restricted_replace(pool, child, below,
						   from ? object_find(child, from, below) : NULL);
		}
	}
}
