/* SPDX-License-Identifier: GPL-2.0-only */
/* Writes readings as the snapshot's records. docs/reference.md has the grammar. */
#ifndef SOCSTAT_WRITER_H
#define SOCSTAT_WRITER_H

#include "core/kind.h"

struct seq_file;

/**
 * struct socstat_writer - a snapshot that is being written
 * @m: where the text goes
 * @counters: the process that opened the snapshot may read restricted fields
 * @keys: where in the buffer of @m to find the keys that start each record
 * @keys_length: the length of those keys, each with a space in front
 */
struct socstat_writer {
	struct seq_file *m;
	bool counters;
	size_t keys;
	size_t keys_length;
};

/*
 * Write the records of one object. A value that is not known, or that the
 * reader may not see, is written as "-". A record that has only such values is
 * left out, unless it is the object's first. If the reader may not see that
 * record's first value, the object is left out.
 *
 * Returns the writer for the object's children, whose records start with this
 * object's keys.
 */
struct socstat_writer socstat_write(const struct socstat_writer *parent,
				    const struct socstat_kind *kind, const void *reading);

/* A row of SOCSTAT_DEFINE_WRITER(), where "reading" is the function's argument. */
#define SOCSTAT_WRITER_FIELD(...) SOCSTAT_FIELD(typeof(*reading), NULL, __VA_ARGS__)

/*
 * Defines write_NAME(writer, reading), which is socstat_write() for a kind that
 * has no sysfs folder. Its reading is a @type, and its field list is @list.
 */
#define SOCSTAT_DEFINE_WRITER(name, type, list)						\
static struct socstat_writer write_##name(const struct socstat_writer *writer,		\
					  const typeof(type) *reading)			\
{											\
	static const struct socstat_field fields[] = { list(SOCSTAT_WRITER_FIELD) };	\
	static const struct socstat_kind kind = { SOCSTAT_KIND_FIELDS(fields) };	\
											\
	return socstat_write(writer, &kind, reading);					\
}

#endif
