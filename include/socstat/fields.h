/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * How to read a field list.
 *
 * Each kind of object (a clock, a GPU, a CPU) has one list of its fields, in
 * one of the *_fields.h files. The module makes its sysfs files and snapshot
 * records from the list. The reader makes its struct, its parser, its
 * intervals and its metrics from the same list. A row is
 *
 *	X(name, type, record, flags, metric, help)
 *
 * name:   The struct member and the sysfs file.
 * type:   One of enum socstat_field_type, without its prefix.
 * record: The snapshot record that holds the field. The rows of one record
 *         are adjacent, in the order of its columns, so a new column goes last.
 * flags:  Any of enum socstat_field_flag and of the kind's traits, or 0.
 * metric: The name of the metric, without _total; or NULL. A name that ends in
 *         _seconds takes a field in nanoseconds, and one that ends in
 *         _celsius takes thousandths of a degree. For a key, and for a
 *         field with SOCSTAT_FIELD_LABEL, this is the name of the label.
 * help:   The metric's description, or NULL.
 *
 * The keys come first. Every record of an object starts with the keys of the
 * object's parents, and then its own.
 */
#ifndef SOCSTAT_FIELDS_H
#define SOCSTAT_FIELDS_H

enum socstat_field_type {
	SOCSTAT_FIELD_NAME, /* a key that is an escaped name */
	SOCSTAT_FIELD_ID, /* a key that is a number */
	SOCSTAT_FIELD_TEXT, /* one escaped word */
	SOCSTAT_FIELD_LINE, /* free text, up to the end of the line */
	SOCSTAT_FIELD_TOTAL, /* a number that only grows; intervals subtract it */
	SOCSTAT_FIELD_GAUGE, /* a number that describes the present */
	SOCSTAT_FIELD_SIGNED, /* a gauge that can be negative */
};

enum socstat_field_flag {
	/*
	 * Every release has written this column, so a record without it is
	 * damaged. Don't set it on a new column, which older files lack.
	 */
	SOCSTAT_FIELD_REQUIRED = 1 << 0,
	/* Write the record even if none of its values is known. */
	SOCSTAT_FIELD_ALWAYS = 1 << 1,
	/* It has a line of its own, which names it: "RECORD KEYS name VALUE". */
	SOCSTAT_FIELD_NAMED = 1 << 2,
	/* Only root and the group in the gid parameter may read it. */
	SOCSTAT_FIELD_RESTRICTED = 1 << 3,
	/* It has no sysfs file of its own name. */
	SOCSTAT_FIELD_NO_FILE = 1 << 4,
	/* It labels every series of its object. Its row follows the keys. */
	SOCSTAT_FIELD_LABEL = 1 << 5,
	/*
	 * The boot time at which the object's totals started from zero. It
	 * tells a new object from an earlier one with the same keys.
	 */
	SOCSTAT_FIELD_SINCE = 1 << 6,
	/* Its sysfs file is created last, so it tells scripts that the folder is complete. */
	SOCSTAT_FIELD_LAST = 1 << 7,
	/*
	 * Its sysfs file holds "-" while it is not known, as it was released.
	 * Don't set it on a new field, whose file fails with ENODATA instead.
	 */
	SOCSTAT_FIELD_DASH = 1 << 8,
	/*
	 * A total with a fraction. In a record it takes two columns: the whole
	 * number, and the billionths. Its sysfs file has only the whole number.
	 */
	SOCSTAT_FIELD_FRACTION = 1 << 9,
	/* A name whose slashes are not escaped. */
	SOCSTAT_FIELD_PATH = 1 << 10,
	/* A number that no other object of this boot has. It stays when the name changes. */
	SOCSTAT_FIELD_IDENTITY = 1 << 14,
	/* A count of episodes. In a recording, the step in which it grows is joined to no other. */
	SOCSTAT_FIELD_EPISODES = 1 << 15,
};

/*
 * A flag that a kind defines for itself: only objects with this trait have the
 * field's sysfs file. The reader has no use for it.
 */
#ifdef __KERNEL__
#define SOCSTAT_FIELD_TRAIT(number) (1U << (16 + (number)))
#else
#define SOCSTAT_FIELD_TRAIT(number) (0 * (number))
#endif
#define SOCSTAT_FIELD_TRAITS 0xffff0000U

#endif
