/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * A kind describes one sort of object, such as a clock: its fields, and its
 * place in a tree of objects. The code in this folder parses, writes, copies
 * and subtracts any such tree, and names no particular kind.
 */
#ifndef SOCSTAT_SCHEMA_KIND_H
#define SOCSTAT_SCHEMA_KIND_H

#include "base/set.h"
#include "base/text.h"
#include "socstat/fields.h"

#define KIND_KEYS_MAX 4
#define KIND_DEPTH_MAX 4 /* the levels below the root */

/* A zeroed number is one that is not known, which is not the same as 0. */
struct number {
	uint64_t value;
	bool known;
	uint32_t billionths; /* only for a field with SOCSTAT_FIELD_FRACTION */
};

struct signed_number {
	int64_t value;
	bool known;
};

static inline struct number known(uint64_t value)
{
	return (struct number){ .value = value, .known = true };
}

static inline struct signed_number signed_max(struct signed_number a, struct signed_number b)
{
	return a.known && (!b.known || a.value > b.value) ? a : b;
}

/* One row of a field list, which socstat/fields.h explains. */
struct field {
	const char *name;
	const char *record;
	const char *metric;
	const char *help;
	uint16_t offset; /* of its member in the object */
	uint8_t type; /* enum socstat_field_type */
	uint16_t flags; /* enum socstat_field_flag */
};

struct model;

/* The offsets of the members that give a gauge its peak. model/peaks.h fills the last two. */
struct peak_members {
	uint16_t value; /* SIGNED, in the kind's first record */
	uint16_t off; /* GAUGE, in a later record: 1 if it has no value as it is switched off */
	uint16_t peak; /* SIGNED: the highest value that was read in a window */
	uint16_t observed_ns; /* TOTAL: the time awake that those readings stand for */
	/* The highest value between readings, after that boot time. */
	struct signed_number (*since)(const struct model *model, const void *object, uint64_t ns);
};

struct selection;
struct span;

struct kind {
	size_t size; /* of its struct, which starts with the fields */
	const struct field *fields;
	const struct field *fields_end;

	const struct kind *parent; /* NULL for the root */
	const struct kind *const *children; /* NULL, or ends with NULL */
	/* Of the set in the parent that holds these objects. If it is 0, see @sets_offset. */
	size_t offset;
	/* Of an array with a set for each of @children, so that the struct need not name them. */
	size_t sets_offset;

	size_t limit; /* on the objects in one such set */
	/*
	 * Its objects come and go. One that has gone is forgotten, and those
	 * past the limit are left out and counted, instead of being an error.
	 */
	bool transient;
	/* Optional: whether the user wants to see those objects of @parent. */
	bool (*selected)(const struct selection *selection, const void *parent);
	/* Optional: whether @object has a series for @field, or with NULL for anything else. */
	bool (*has_series)(const void *object, const struct field *field);
	/*
	 * Optional: whether @object only follows from others, by their kind's @derive. It is not
	 * written, and an earlier reading doesn't count as having it.
	 */
	bool (*is_implied)(const void *object);

	/* These are optional, and for a kind at the top level. */
	const struct peak_members *peak;
	/* Adds to a reading of this board. If @watching, the program will read it again. */
	void (*collect)(struct model *model, bool watching);
	/* Likewise, but last, since it may be slow. */
	void (*read_sensors)(struct model *model);
	/* Makes unknown what only seems known, once a reading or a window is complete. */
	void (*settle)(struct model *model);
	/* Adds the objects that follow from this kind's, to each reading that is parsed. */
	void (*derive)(struct model *model);
	/* Takes from those, in @growth, what they had at @before. Both are of one session. */
	void (*subtract_derived)(struct model *growth, const struct model *now,
				 const struct model *before, struct span *span);
};

static inline bool object_is_implied(const struct kind *kind, const void *object)
{
	return kind->is_implied && kind->is_implied(object);
}

/* A text that is not known is NULL. A key is always known. */
#define MEMBER_TYPE_NAME const char *
#define MEMBER_TYPE_ID uint64_t
#define MEMBER_TYPE_TEXT const char *
#define MEMBER_TYPE_LINE const char *
#define MEMBER_TYPE_TOTAL struct number
#define MEMBER_TYPE_GAUGE struct number
#define MEMBER_TYPE_SIGNED struct signed_number

/* Give this to a field list to declare the members of the object's struct. */
#define FIELD_MEMBER(name, type, ...) MEMBER_TYPE_##type name;

/* Turns a row into a struct field. @owner is the object's struct. */
/* clang-format off */
#define FIELD_ROW(owner, name, type, record, flags, metric, help)	\
	{ #name, record, metric, help, offsetof(owner, name),		\
	  SOCSTAT_FIELD_##type, flags },

/* These two start the initializer of a struct kind. */
#define KIND_FIELDS(owner, rows)					\
	.size = sizeof(owner), .fields = (rows),			\
	.fields_end = (rows) + COUNT_OF(rows)
#define KIND_PARENT(kind, owner, set)					\
	.parent = (kind), .offset = offsetof(owner, set)

#define KIND_CHILDREN(...) .children = (const struct kind *const[]){ __VA_ARGS__, NULL }

/* NOLINTBEGIN(bugprone-macro-parentheses): a declaration can't have them. */
#define for_each_field(row, owner)					\
	for (const struct field *row = (owner)->fields;			\
	     row < (owner)->fields_end; row++)

#define for_each_key(row, owner)					\
	for (const struct field *row = (owner)->fields;			\
	     row < (owner)->fields_end && field_is_key(row); row++)

#define for_each_child_kind(child, parent)				\
	for (const struct kind *const *child##_at = (parent)->children, *child; \
	     child##_at && (child = *child##_at); child##_at++)

/* The member of @object that @field describes, as in FIELD_IN(struct number, ...). */
#define FIELD_IN(type, object, field)					\
	(*(type *)((char *)(object) + (field)->offset))
/* NOLINTEND(bugprone-macro-parentheses) */
/* clang-format on */

static inline bool field_is_key(const struct field *field)
{
	return field->type == SOCSTAT_FIELD_NAME || field->type == SOCSTAT_FIELD_ID;
}

static inline bool field_is_known(const struct field *field, const void *object)
{
	switch (field->type) {
	case SOCSTAT_FIELD_TOTAL:
	case SOCSTAT_FIELD_GAUGE:
		return FIELD_IN(struct number, object, field).known;
	case SOCSTAT_FIELD_SIGNED:
		return FIELD_IN(struct signed_number, object, field).known;
	case SOCSTAT_FIELD_ID:
		return true;
	default:
		return FIELD_IN(const char *, object, field);
	}
}

/* The first field that has @flag, or NULL. */
static inline const struct field *kind_field_with(const struct kind *kind, unsigned int flag)
{
	for_each_field(field, kind)
		if (field->flags & flag)
			return field;
	return NULL;
}

/* Returns the field after the last one of the record that starts at @first. */
const struct field *kind_record_end(const struct kind *kind, const struct field *first);

/* The objects of @kind that belong to @parent, sorted by their keys. A loop need ask only once. */
__attribute__((const)) struct set *kind_objects(const struct kind *kind, const void *parent);

/* Below, a @key is a struct of that kind, of which only the keys are read. */

/*
 * Copies an escaped name, and escapes any byte that should have been escaped
 * already. Pass a raw name through socstat_escape() first.
 */
const char *name_copy(struct pool *pool, const char *escaped);

/* The same for a value of @field, which may be a path that keeps its slashes. */
const char *field_name_copy(struct pool *pool, const struct field *field, const char *escaped);

/* Copies free text, with '?' for each byte that is not printable ASCII. */
const char *line_copy(struct pool *pool, const char *line);

/* Orders two objects of @kind by their keys. */
int object_compare(const void *kind, const void *left, const void *right);

void *object_find(const struct kind *kind, const void *parent, const void *key);

/*
 * Adds an object that has copies of the keys, and nothing else known. Returns
 * NULL if @parent already has it, or has reached the kind's limit.
 */
void *object_add(struct pool *pool, const struct kind *kind, void *parent, const void *key);

/* If @from is NULL, the field becomes unknown. */
void field_copy(struct pool *pool, const struct field *field, void *into, const void *from);

/* Copies the objects of @kind in the parent @from to the parent @into, which has none. */
void objects_copy(struct pool *pool, const struct kind *kind, void *into, const void *from);

/* Copies the fields of @from, and all objects below it, to a childless @into. */
void object_copy(struct pool *pool, const struct kind *kind, void *into, const void *from);

/* clang-format off */
/* These take a struct's name, which goes with that of its kind: clock, for clock_kind. */
#define objects_of(type, parent) ((SET_OF(struct type) *)kind_objects(&type##_kind, parent))

/* As in find_object(rate, clock, .rate = 600000000). */
#define find_object(type, parent, ...) \
	((struct type *)object_find(&type##_kind, parent, &(struct type){ __VA_ARGS__ }))
/* clang-format on */

/* Appends a line for each record of @root, and of every object below it. */
void records_write(struct text *out, const struct kind *kind, const void *root);

#endif
