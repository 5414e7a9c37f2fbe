/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * A kind describes one sort of object, such as a clock. Its fields come from a
 * field list; see socstat/fields.h. A reading is a struct with one member for
 * each field, which holds a copy of an object's values at one moment.
 *
 * object.c shows readings in sysfs, and writer.c in the snapshot. The code that
 * counts uses none of this: it keeps its own structs and locks.
 */
#ifndef SOCSTAT_KIND_H
#define SOCSTAT_KIND_H

#include <linux/kernel.h>
#include <linux/sysfs.h>

#include "socstat/cycles.h"
#include "socstat/fields.h"

/* A zeroed number is one that is not known, which is not the same as 0. */
struct socstat_number {
	u64 value;
	bool known;
	u32 billionths; /* only for a field with SOCSTAT_FIELD_FRACTION */
};

static inline struct socstat_number socstat_known(u64 value)
{
	return (struct socstat_number){ value, true };
}

static inline struct socstat_number socstat_known_if(bool known, u64 value)
{
	return (struct socstat_number){ value, known };
}

static inline struct socstat_number socstat_known_cycles(const struct socstat_cycles *sum)
{
	struct socstat_number number = {};

	number.known = socstat_cycles_split(sum, &number.value, &number.billionths);
	return number;
}

struct socstat_object;

/**
 * struct socstat_field - a row of a field list, or a sysfs file that has no row
 * @attr: the name, and the mode of the file
 * @show: prints the file
 * @record: the snapshot record that holds the field; NULL if there is no row
 * @offset: of the field's member in a reading
 * @type: an enum socstat_field_type
 * @flags: any of enum socstat_field_flag, and of its kind's traits
 */
struct socstat_field {
	struct attribute attr;
	ssize_t (*show)(struct socstat_object *object, const struct socstat_field *field,
			char *page);
	const char *record;
	u16 offset;
	u16 type;
	u32 flags;
};

/**
 * struct socstat_kind - one sort of object
 * @fields: its field list, which has at least one row after its keys
 * @field_count: the length of @fields
 * @files: the other files in its sysfs folder, each with its own show method
 * @file_count: the length of @files
 * @reading_size: the size of its reading
 * @read: fills in a zeroed reading. It takes the object's lock, and may sleep.
 * @prepare: optional. Called before a restricted file is read, and may sleep.
 * @has_file: optional. Whether this object should have the file by now.
 * @restricted: its folder belongs to the group in the gid parameter
 *
 * A kind that has no sysfs folder needs only SOCSTAT_DEFINE_WRITER().
 */
struct socstat_kind {
	const struct socstat_field *fields;
	unsigned int field_count;
	const struct socstat_field *files;
	unsigned int file_count;
	size_t reading_size;
	void (*read)(void *data, void *reading);
	void (*prepare)(void);
	bool (*has_file)(void *data, const struct socstat_field *file);
	bool restricted;
};

/* A text is already escaped, and is NULL if it is not known. A key is always known. */
#define SOCSTAT_MEMBER_NAME const char *
#define SOCSTAT_MEMBER_ID u64
#define SOCSTAT_MEMBER_TEXT const char *
#define SOCSTAT_MEMBER_LINE const char *
#define SOCSTAT_MEMBER_TOTAL struct socstat_number
#define SOCSTAT_MEMBER_GAUGE struct socstat_number
#define SOCSTAT_MEMBER_SIGNED struct socstat_number /* the value holds an s64 */

/* Give this to a field list to declare the members of a reading. */
#define SOCSTAT_FIELD_MEMBER(name, type, ...) SOCSTAT_MEMBER_##type name;

/* Turns a row into a struct socstat_field. The metric's strings are left out. */
#define SOCSTAT_FIELD(reading, _show, _name, _type, _record, _flags, ...)	\
	{									\
		.attr = { .name = #_name, .mode = SOCSTAT_FILE_MODE(_flags) },	\
		.show = _show,							\
		.record = _record,						\
		.offset = offsetof(reading, _name),				\
		.type = SOCSTAT_FIELD_##_type,					\
		.flags = _flags,						\
	},

/* The initializer of a file that has no row. */
#define SOCSTAT_FILE(_name, _flags, _show)					\
	{									\
		.attr = { .name = _name, .mode = SOCSTAT_FILE_MODE(_flags) },	\
		.show = _show,							\
		.flags = _flags,						\
	}

#define SOCSTAT_FILE_MODE(flags) ((flags) & SOCSTAT_FIELD_RESTRICTED ? 0440 : 0444)

#define SOCSTAT_KIND_FIELDS(array) .fields = (array), .field_count = ARRAY_SIZE(array)
#define SOCSTAT_KIND_FILES(array) .files = (array), .file_count = ARRAY_SIZE(array)

static inline bool socstat_field_is_key(const struct socstat_field *field)
{
	return field->type == SOCSTAT_FIELD_NAME || field->type == SOCSTAT_FIELD_ID;
}

static inline bool socstat_field_is_number(const struct socstat_field *field)
{
	return field->type == SOCSTAT_FIELD_TOTAL || field->type == SOCSTAT_FIELD_GAUGE ||
	       field->type == SOCSTAT_FIELD_SIGNED;
}

static inline const struct socstat_number *socstat_field_number(const struct socstat_field *field,
								const void *reading)
{
	return reading + field->offset;
}

static inline const char *socstat_field_text(const struct socstat_field *field,
					     const void *reading)
{
	return *(const char *const *)(reading + field->offset);
}

/* @field is not a key. */
static inline bool socstat_field_is_known(const struct socstat_field *field, const void *reading)
{
	if (socstat_field_is_number(field))
		return socstat_field_number(field, reading)->known;
	return socstat_field_text(field, reading);
}

#endif
