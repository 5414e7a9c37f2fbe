// SPDX-License-Identifier: GPL-2.0-only
#include "schema/totals.h"

/* The objects of a reading are read one after another, a little after its time. */
#define READING_NS BILLION

#define for_each_total(row, kind) \
	for_each_field(row, kind) \
		if ((row)->type == SOCSTAT_FIELD_TOTAL)

/* One kind's objects below one parent, in each reading. */
struct siblings {
	const struct kind *kind;
	const void *before, *now; /* the parent; @before is NULL if that reading lacks it */
};

static struct number *number_of(const void *object, const struct field *field)
{
	return &FIELD_IN(struct number, object, field);
}

/* Unknown if @kind has no field with that flag. */
static struct number flagged(const struct kind *kind, const void *object, unsigned int flag)
{
	const struct field *field = kind_field_with(kind, flag);

	return field ? *number_of(object, field) : (struct number){ 0 };
}

static bool has_fallen(const struct field *field, const void *now, const void *before)
{
	const struct number *later = number_of(now, field), *earlier = number_of(before, field);

	return field->type == SOCSTAT_FIELD_TOTAL && later->known && earlier->known &&
	       (later->value != earlier->value ? later->value < earlier->value :
						 later->billionths < earlier->billionths);
}

static bool any_has_fallen(const struct kind *kind, const void *now, const void *before)
{
	for_each_field(field, kind)
		if (has_fallen(field, now, before))
			return true;
	return false;
}

/* Whether @now can be @before at a later time. */
static bool continues(const struct kind *kind, const void *now, const void *before)
{
	struct number later = flagged(kind, now, SOCSTAT_FIELD_SINCE);
	struct number earlier = flagged(kind, before, SOCSTAT_FIELD_SINCE);

	if (later.known && earlier.known && later.value != earlier.value)
		return false;
	if (!kind->transient)
		return true;
	later = flagged(kind, now, SOCSTAT_FIELD_IDENTITY);
	earlier = flagged(kind, before, SOCSTAT_FIELD_IDENTITY);
	return later.known && earlier.known ? later.value == earlier.value :
					      !any_has_fallen(kind, now, before);
}

/* Objects that share a name each get "@" and a suffix, which they lose when alone again. */
static bool are_namesakes(const struct kind *kind, const void *a, const void *b)
{
	const char *short_name = FIELD_IN(const char *, a, kind->fields);
	const char *long_name = FIELD_IN(const char *, b, kind->fields);
	const size_t length = strlen(short_name);

	if (length > strlen(long_name))
		return are_namesakes(kind, b, a);
	return !strncmp(short_name, long_name, length) && long_name[length] == '@';
}

static uint64_t first_total(const struct kind *kind, const void *object)
{
	for_each_total(field, kind)
		return number_of(object, field)->value;
	return 0;
}

/*
 * What @object is called in the other reading, or NULL. Where objects have no identity,
 * several namesakes may fit. The one with the greatest total has most likely been there longest.
 */
static const void *find_renamed(const struct siblings *siblings, const void *object, bool is_now)
{
	const struct kind *kind = siblings->kind;
	const void *own = is_now ? siblings->now : siblings->before;
	const void *found = NULL;

	foreach(const void *, other,
		kind_objects(kind, is_now ? siblings->before : siblings->now)) {
		if (!are_namesakes(kind, object, other) ||
		    !continues(kind, is_now ? object : other, is_now ? other : object))
			continue;
		if (flagged(kind, object, SOCSTAT_FIELD_IDENTITY).known &&
		    flagged(kind, other, SOCSTAT_FIELD_IDENTITY).known)
			return other;
		if (!object_find(kind, own, other) &&
		    (!found || first_total(kind, other) > first_total(kind, found)))
			found = other;
	}
	return found;
}

/* The same object in the earlier reading, or NULL. */
static const void *find_earlier(const struct siblings *siblings, const void *now)
{
	const struct kind *kind = siblings->kind;
	const void *before;

	if (!siblings->before)
		return NULL;
	before = object_find(kind, siblings->before, now);
	if (before && !object_is_implied(kind, before) && continues(kind, now, before))
		return before;
	if (!kind_field_with(kind, SOCSTAT_FIELD_IDENTITY))
		return NULL;
	before = find_renamed(siblings, now, true);
	return before && find_renamed(siblings, before, false) == now ? before : NULL;
}

static bool is_time(const struct field *field)
{
	return !strcmp(strrchr(field->name, '_') ?: "", "_ns");
}

/* For an object that says @since when it counts, and that the earlier reading lacks. */
static bool was_born(const struct siblings *siblings, const void *now, uint64_t since,
		     const struct span *span)
{
	const struct kind *kind = siblings->kind;
	const size_t listed = siblings->before ? kind_objects(kind, siblings->before)->count : 0;
	const void *namesake = listed ? object_find(kind, siblings->before, now) : NULL;

	if (since >= span->start_ns || (span->has_everything && !namesake))
		return true;
	if (span->is_withheld && kind_field_with(kind, SOCSTAT_FIELD_RESTRICTED))
		return span->is_carried;
	/* It has taken the place of a namesake, or the earlier reading would have listed it. */
	if (!kind->transient ||
	    (namesake ? flagged(kind, namesake, SOCSTAT_FIELD_SINCE).value != since :
			since || listed == kind->limit || !(listed || span->has_context)))
		return false;
	for_each_total(field, kind)
		if (is_time(field) && number_of(now, field)->value > span->awake_ns + READING_NS)
			return false;
	return true;
}

static void forget_totals(const struct kind *kind, void *object)
{
	for_each_total(field, kind)
		*number_of(object, field) = (struct number){ 0 };
	for_each_child_kind(child, kind)
		foreach(void *, below, kind_objects(child, object))
			forget_totals(child, below);
}

/* The totals of a record are divided by one another, so none is known if one has fallen. */
static void forget_record(const struct kind *kind, void *object, const char *record)
{
	for_each_total(field, kind)
		if (!strcmp(field->record, record))
			*number_of(object, field) = (struct number){ 0 };
}

/* The module leaves out a total that is still zero. What the reader lacks, it could not read. */
static void subtract_fields(const struct kind *kind, void *growth, const void *before,
			    bool is_collected, const struct span *span)
{
	for_each_total(field, kind) {
		const struct number earlier =
			before ? *number_of(before, field) : (struct number){ 0 };
		struct number *total = number_of(growth, field);

		if (!total->known)
			continue;
		if (!earlier.known) {
			if (is_collected || (field->flags & SOCSTAT_FIELD_RESTRICTED &&
					     span->is_withheld && !span->is_carried))
				*total = (struct number){ 0 };
		} else if (has_fallen(field, growth, before)) {
			forget_record(kind, growth, field->record);
		} else {
			total->value -= earlier.value + (total->billionths < earlier.billionths);
			total->billionths =
				(total->billionths + BILLION - earlier.billionths) % BILLION;
		}
	}
}

static void subtract_children(const struct kind *kind, void *growth, const void *now,
			      const void *before, bool goes_on, struct span *span);

/* Unless it says when it began, an object's totals @go_on from @before if its parent's do. */
static void subtract_object(const struct siblings *siblings, void *growth, const void *now,
			    bool goes_on, struct span *span)
{
	const struct kind *kind = siblings->kind;
	const struct number since = flagged(kind, now, SOCSTAT_FIELD_SINCE);
	const void *before = find_earlier(siblings, now);

	if (!since.known) {
		if (goes_on)
			subtract_fields(kind, growth, before, false, span);
		subtract_children(kind, growth, now, before, goes_on, span);
		return;
	}
	if (before) {
		subtract_fields(kind, growth, before, !since.value, span);
		subtract_children(kind, growth, now, before, true, span);
	} else if (!was_born(siblings, now, since.value, span)) {
		forget_totals(kind, growth);
	}
	span->precedes_session |= !span->same_session && since.value < span->session_ns;
	if (since.value < span->start_ns)
		*number_of(growth, kind_field_with(kind, SOCSTAT_FIELD_SINCE)) =
			known(span->start_ns);
}

static void subtract_children(const struct kind *kind, void *growth, const void *now,
			      const void *before, bool goes_on, struct span *span)
{
	for_each_child_kind(child, kind) {
		const struct siblings siblings = { child, before, now };
		const struct set *objects = kind_objects(child, now);

		for (size_t i = 0; i < objects->count; i++)
			subtract_object(&siblings, kind_objects(child, growth)->items[i],
					objects->items[i], goes_on, span);
	}
}

void totals_subtract(const struct kind *kind, void *growth, const void *now, const void *before,
		     struct span *span)
{
	if (span->same_session)
		subtract_fields(kind, growth, before, false, span);
	subtract_children(kind, growth, now, before, span->same_session, span);
}

static void carry_object(struct pool *pool, const struct kind *kind, void *parent,
			 const void *before, bool withheld)
{
	void *now = object_find(kind, parent, before);

	if (now) {
		if (continues(kind, now, before))
			totals_carry(pool, kind, now, before, withheld);
	} else if (!kind->transient ||
		   (withheld && kind_field_with(kind, SOCSTAT_FIELD_RESTRICTED))) {
		now = object_add(pool, kind, parent, before);
		if (now)
			object_copy(pool, kind, now, before);
	}
}

void totals_carry(struct pool *pool, const struct kind *kind, void *now, const void *before,
		  bool withheld)
{
	for_each_total(field, kind)
		if (!number_of(now, field)->known)
			*number_of(now, field) = *number_of(before, field);
	for_each_child_kind(child, kind)
		foreach(const void *, object, kind_objects(child, before))
			if (!object_is_implied(child, object))
				carry_object(pool, child, now, object, withheld);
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
		if (kind->peak && field->offset == kind->peak->peak)
			FIELD_IN(struct signed_number, sum, field) =
				signed_max(FIELD_IN(struct signed_number, sum, field),
					   FIELD_IN(struct signed_number, step, field));
		else
			add_field(pool, field, sum, step);
		if (field->flags & SOCSTAT_FIELD_SINCE)
			FIELD_IN(struct number, sum, field) = known(start_ns);
		/* A sum goes by names, and one name may have stood for several objects. */
		if (field->flags & SOCSTAT_FIELD_IDENTITY)
			FIELD_IN(struct number, sum, field) = (struct number){ 0 };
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
