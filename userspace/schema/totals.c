// SPDX-License-Identifier: GPL-2.0-only
#include "schema/totals.h"

#include <string.h>

#include "schema/object.h"

/* NULL unless the object says when its totals started. */
static struct number *since_of(const struct kind *kind, const void *object)
{
	for_each_field(field, kind)
		if (field->flags & SOCSTAT_FIELD_SINCE && field_is_known(field, object))
			return &FIELD_IN(struct number, object, field);
	return NULL;
}

/* Whether @now is a new object that has taken the keys of @before. */
static bool was_replaced(const struct kind *kind, const void *now, const void *before)
{
	const struct number *new = since_of(kind, now);
	const struct number *old = new ? since_of(kind, before) : NULL;

	return old && old->value != new->value;
}

static void forget_totals(const struct kind *kind, void *object)
{
	for_each_field(field, kind)
		if (field->type == SOCSTAT_FIELD_TOTAL)
			FIELD_IN(struct number, object, field) = (struct number){ 0 };
	for_each_child_kind(child, kind)
		foreach(void *, below, kind_objects(child, object))
			forget_totals(child, below);
}

static bool is_less(struct number a, struct number b)
{
	return a.value != b.value ? a.value < b.value : a.billionths < b.billionths;
}

static void subtract(struct number *now, struct number before)
{
	if (!before.known)
		return;
	/* If a total fell, how much it grew is not known. */
	if (!now->known || is_less(*now, before)) {
		*now = (struct number){ 0 };
		return;
	}
	if (now->billionths < before.billionths) {
		now->billionths += BILLION;
		now->value--;
	}
	now->billionths -= before.billionths;
	now->value -= before.value;
}

static void subtract_object(const struct kind *kind, void *now, const void *before,
			    uint64_t start_ns)
{
	struct number *since = since_of(kind, now);

	if (before && !was_replaced(kind, now, before))
		totals_subtract(kind, now, before, start_ns);
	/* It existed at the start and was not read, so its growth is not known. */
	else if (since && since->value < start_ns)
		forget_totals(kind, now);

	if (since && since->value < start_ns)
		since->value = start_ns;
}

void totals_subtract(const struct kind *kind, void *now, const void *before, uint64_t start_ns)
{
	for_each_field(field, kind)
		if (field->type == SOCSTAT_FIELD_TOTAL)
			subtract(&FIELD_IN(struct number, now, field),
				 FIELD_IN(struct number, before, field));
	for_each_child_kind(child, kind)
		foreach(void *, object, kind_objects(child, now))
			subtract_object(child, object, object_find(child, before, object),
					start_ns);
}

static void keep_greater(struct number *now, struct number before)
{
	if (before.known && !is_less(before, *now))
		*now = before;
}

static void carry_object(struct pool *pool, const struct kind *kind, void *parent,
			 const void *before, bool transient_too)
{
	void *now = object_find(kind, parent, before);

	if (now) {
		if (!was_replaced(kind, now, before))
			totals_carry(pool, kind, now, before, transient_too);
	} else if (transient_too || !kind->transient) {
		now = object_add(pool, kind, parent, before);
		if (now)
			object_copy(pool, kind, now, before);
	}
}

void totals_carry(struct pool *pool, const struct kind *kind, void *now, const void *before,
		  bool transient_too)
{
	for_each_field(field, kind)
		if (field->type == SOCSTAT_FIELD_TOTAL)
			keep_greater(&FIELD_IN(struct number, now, field),
				     FIELD_IN(struct number, before, field));
	for_each_child_kind(child, kind)
		foreach(const void *, object, kind_objects(child, before))
			carry_object(pool, child, now, object, transient_too);
}

static void add_number(struct number *sum, struct number term)
{
	if (!term.known)
		return;
	sum->known = true;
	sum->billionths += term.billionths;
	sum->value += term.value + sum->billionths / BILLION;
	sum->billionths %= BILLION;
}

static void add_field(struct pool *pool, const struct field *field, void *sum, const void *step)
{
	if (field->type == SOCSTAT_FIELD_TOTAL) {
		add_number(&FIELD_IN(struct number, sum, field),
			   FIELD_IN(struct number, step, field));
	} else if (field->type == SOCSTAT_FIELD_GAUGE) {
		FIELD_IN(struct number, sum, field) = FIELD_IN(struct number, step, field);
	} else if (field->type == SOCSTAT_FIELD_SIGNED) {
		FIELD_IN(struct signed_number, sum, field) =
			FIELD_IN(struct signed_number, step, field);
	} else if (!field_is_key(field)) {
		const char **text = &FIELD_IN(const char *, sum, field);
		const char *latest = FIELD_IN(const char *, step, field);

		/* A pool frees nothing, so copy a text only when it changes. */
		if (!latest || !*text || strcmp(*text, latest) != 0)
			*text = latest ? pool_copy(pool, latest) : NULL;
	}
}

size_t totals_add(struct pool *pool, const struct kind *kind, void *sum, const void *step,
		  uint64_t start_ns)
{
	size_t omitted = 0;

	for_each_field(field, kind) {
		add_field(pool, field, sum, step);
		if (field->flags & SOCSTAT_FIELD_SINCE)
			FIELD_IN(struct number, sum, field) = known(start_ns);
	}
	for_each_child_kind(child, kind) {
		foreach(const void *, object, kind_objects(child, step)) {
			void *into = object_find(child, sum, object);

			if (!into)
				into = object_add(pool, child, sum, object);
			omitted += into ? totals_add(pool, child, into, object, start_ns) : 1;
		}
	}
	return omitted;
}
