// SPDX-License-Identifier: GPL-2.0-only
#include <linux/seq_file.h>
#include <linux/string.h>

#include "compat/gki.h"
#include "core/writer.h"

static bool may_read(const struct socstat_writer *writer, const struct socstat_field *field)
{
	return writer->counters || !(field->flags & SOCSTAT_FIELD_RESTRICTED);
}

static bool has_value(const struct socstat_writer *writer, const struct socstat_field *field,
		      const void *reading)
{
	return may_read(writer, field) && socstat_field_is_known(field, reading);
}

static void put_number(struct seq_file *m, u64 value)
{
	socstat_seq_put_decimal_ull(m, " ", value);
}

static void put_word(struct seq_file *m, const char *word)
{
	seq_putc(m, ' ');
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

/* Equal literals nearly always have one address. */
static bool is_same_record(const struct socstat_field *a, const struct socstat_field *b)
{
	return a->record == b->record || !strcmp(a->record, b->record);
}

/* The fields whose values share a line: from @first up to, but not including, @end. */
struct line {
	const struct socstat_field *first, *end;
};

/* The line that starts at @first. It is empty if the kind has no more fields. */
static struct line line_at(const struct socstat_kind *kind, const struct socstat_field *first)
{
	const struct socstat_field *last = kind->fields + kind->field_count - 1;
	struct line line = { first, first };

	while (line.end <= last && is_same_record(first, line.end)) {
		line.end++;
		if (first->flags & SOCSTAT_FIELD_NAMED)
			break;
	}
	return line;
}

static bool is_worth_writing(const struct socstat_writer *writer, struct line line,
			     const void *reading)
{
	const struct socstat_field *field;

	for (field = line.first; field < line.end; field++)
		if (may_read(writer, field) &&
		    (field->flags & SOCSTAT_FIELD_ALWAYS || socstat_field_is_known(field, reading)))
			return true;
	return false;
}

/* Write the record's name, and copy the keys that are known so far from an earlier line. */
static void start_line(struct socstat_writer *writer, struct line line)
{
	struct seq_file *m = writer->m;
	const char *keys = m->buf + writer->keys;

	seq_puts(m, line.first->record);
	writer->keys = m->count;
	if (writer->keys_length)
		seq_write(m, keys, writer->keys_length);
}

static void add_keys(struct socstat_writer *writer, const struct socstat_field *key,
		     const void *reading)
{
	for (; socstat_field_is_key(key); key++) {
		if (key->type == SOCSTAT_FIELD_ID)
			put_number(writer->m, *(const u64 *)(reading + key->offset));
		else
			put_word(writer->m, socstat_field_text(key, reading));
	}
	writer->keys_length = writer->m->count - writer->keys;
}

static void finish_line(const struct socstat_writer *writer, struct line line, const void *reading)
{
	const struct socstat_field *field;

	if (line.first->flags & SOCSTAT_FIELD_NAMED)
		put_word(writer->m, line.first->attr.name);
	for (field = line.first; field < line.end; field++)
		put_value(writer, field, reading);
	seq_putc(writer->m, '\n');
}

static const struct socstat_field *first_value(const struct socstat_kind *kind)
{
	const struct socstat_field *field = kind->fields;

	while (socstat_field_is_key(field))
		field++;
	return field;
}

struct socstat_writer socstat_write(const struct socstat_writer *parent,
				    const struct socstat_kind *kind, const void *reading)
{
	struct line line = line_at(kind, first_value(kind));
	struct socstat_writer writer = *parent;

	/* The first record introduces an object that has keys, so it needs no known value. */
	if (socstat_field_is_key(kind->fields)) {
		if (!may_read(&writer, line.first))
			return writer;
		start_line(&writer, line);
		add_keys(&writer, kind->fields, reading);
		finish_line(&writer, line, reading);
		line = line_at(kind, line.end);
	}
	for (; line.first != line.end; line = line_at(kind, line.end)) {
		if (!is_worth_writing(&writer, line, reading))
			continue;
		start_line(&writer, line);
		finish_line(&writer, line, reading);
	}
	return writer;
}
