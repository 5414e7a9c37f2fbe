// SPDX-License-Identifier: GPL-2.0-only
#include <linux/seq_file.h>
#include <linux/string.h>

#include "core/writer.h"
#include "socstat/decimal.h"

static bool may_read(const struct socstat_writer *writer, const struct socstat_field *field)
{
	return writer->counters || !(field->flags & SOCSTAT_FIELD_RESTRICTED);
}

static bool has_value(const struct socstat_writer *writer, const struct socstat_field *field,
		      const void *reading)
{
	return may_read(writer, field) && socstat_field_is_known(field, reading);
}

static bool is_worth_writing(const struct socstat_writer *writer,
			     const struct socstat_field *field, const void *reading)
{
	return (socstat_field_is_known(field, reading) || field->flags & SOCSTAT_FIELD_ALWAYS) &&
	       may_read(writer, field);
}

/* Equal literals nearly always have one address, and others seldom have one length. */
static bool is_in_record_of(const struct socstat_field *field, const struct socstat_field *other)
{
	return field->record == other->record ||
	       (field->record_length == other->record_length &&
		!strcmp(field->record, other->record));
}

static bool shares_line(const struct socstat_field *field, const struct socstat_field *next)
{
	return !(field->flags & SOCSTAT_FIELD_NAMED) && is_in_record_of(next, field);
}

/*
 * Returns where the next @length bytes go, or NULL if the buffer has overflowed.
 * With seq_write() and seq_put_decimal_ull(), a snapshot takes twice as long.
 */
static char *take_room(struct seq_file *m, size_t length)
{
	size_t start = m->count;

	m->count = min(start + length, m->size);
	return seq_has_overflowed(m) ? NULL : m->buf + start;
}

static void put_number(struct seq_file *m, u64 value)
{
	unsigned int length = socstat_decimal_length(value);
	char *room = take_room(m, 1 + length);

	if (!room)
		return;
	*room = ' ';
	socstat_decimal_write(room + 1, length, value);
}

static void put_char(struct seq_file *m, char c)
{
	char *room = take_room(m, 1);

	if (room)
		*room = c;
}

static void put_word(struct seq_file *m, const char *word)
{
	put_char(m, ' ');
	seq_puts(m, word);
}

static void put_value(const struct socstat_writer *writer, const struct socstat_field *field,
		      const void *reading)
{
	struct seq_file *m = writer->m;

	if (!has_value(writer, field, reading))
		seq_puts(m, " -");
	else if (!socstat_field_is_number(field))
		put_word(m, socstat_field_text(field, reading));
	else if (field->type == SOCSTAT_FIELD_SIGNED)
		seq_printf(m, " %lld", (s64)socstat_field_number(field, reading)->value);
	else
		put_number(m, socstat_field_number(field, reading)->value);

	if (!(field->flags & SOCSTAT_FIELD_FRACTION))
		return;
	if (has_value(writer, field, reading))
		put_number(m, socstat_field_number(field, reading)->billionths);
	else
		seq_puts(m, " -");
}

/*
 * The keys are formatted once, in the object's first record. Its later records,
 * and those of its children, copy them from there. The buffer of a seq_file
 * doesn't move during one call of show().
 */
static void start_line(struct socstat_writer *writer, const struct socstat_field *first,
		       const struct socstat_field *key, const struct socstat_field *end,
		       const void *reading)
{
	struct seq_file *m = writer->m;
	size_t start = m->count + first->record_length;
	char *room = take_room(m, first->record_length + writer->keys_length);

	if (!room)
		return;
	memcpy(room, first->record, first->record_length);
	memcpy(m->buf + start, m->buf + writer->keys, writer->keys_length);
	for (; key < end; key++) {
		if (key->type == SOCSTAT_FIELD_ID)
			put_number(m, *(const u64 *)(reading + key->offset));
		else
			put_word(m, socstat_field_text(key, reading));
	}
	writer->keys = start;
	writer->keys_length = m->count - start;
}

struct socstat_writer socstat_write(const struct socstat_writer *parent,
				    const struct socstat_kind *kind, const void *reading)
{
	const struct socstat_field *end = kind->fields + kind->field_count;
	const struct socstat_field *key = kind->fields, *keys_end = key, *field, *written;
	struct socstat_writer writer = *parent;

	while (keys_end < end && socstat_field_is_key(keys_end))
		keys_end++;

	for (written = field = keys_end; field < end; field++) {
		/* The first record introduces the object, so it needs no known value. */
		if (key < keys_end && !may_read(&writer, field))
			break;
		if (key == keys_end && !is_worth_writing(&writer, field, reading))
			continue;
		while (field > written && shares_line(field - 1, field))
			field--;
		start_line(&writer, field, key, keys_end, reading);
		key = keys_end;
		if (field->flags & SOCSTAT_FIELD_NAMED)
			put_word(writer.m, field->attr.name);
		for (;; field++) {
			put_value(&writer, field, reading);
			if (field + 1 == end || !shares_line(field, field + 1))
				break;
		}
		written = field + 1;
		put_char(writer.m, '\n');
	}
	return writer;
}
