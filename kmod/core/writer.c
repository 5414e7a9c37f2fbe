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

static bool is_worth_writing(const struct socstat_writer *writer,
			     const struct socstat_field *field, const struct socstat_field *end,
			     const void *reading)
{
	for (; field < end; field++)
		if (has_value(writer, field, reading) ||
		    (field->flags & SOCSTAT_FIELD_ALWAYS && may_read(writer, field)))
			return true;
	return false;
}

/* Returns the field after the last one that shares a line with @first. */
static const struct socstat_field *line_end(const struct socstat_field *first,
					    const struct socstat_field *end)
{
	const struct socstat_field *field = first + 1;

	if (first->flags & SOCSTAT_FIELD_NAMED)
		return field;
	/* Equal literals nearly always have one address, which saves the strcmp(). */
	while (field < end &&
	       (field->record == first->record || !strcmp(field->record, first->record)))
		field++;
	return field;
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
		socstat_seq_put_decimal_ull(m, " ", socstat_field_number(field, reading)->value);

	if (!(field->flags & SOCSTAT_FIELD_FRACTION))
		return;
	if (has_value(writer, field, reading))
		seq_printf(m, " %u", socstat_field_number(field, reading)->billionths);
	else
		seq_puts(m, " -");
}

/*
 * The keys are formatted once, in the object's first record. Its later records,
 * and those of its children, copy them from there. The buffer of a seq_file
 * doesn't move during one call of show().
 */
static void put_keys(struct socstat_writer *writer, const struct socstat_field *key,
		     const struct socstat_field *end, const void *reading)
{
	struct seq_file *m = writer->m;
	size_t start = m->count;

	if (!seq_has_overflowed(m))
		seq_write(m, m->buf + writer->keys, writer->keys_length);
	for (; key < end; key++) {
		if (key->type == SOCSTAT_FIELD_ID)
			socstat_seq_put_decimal_ull(m, " ", *(const u64 *)(reading + key->offset));
		else
			put_word(m, socstat_field_text(key, reading));
	}
	writer->keys = start;
	writer->keys_length = m->count - start;
}

struct socstat_writer socstat_write(const struct socstat_writer *parent,
				    const struct socstat_kind *kind, const void *reading)
{
	const struct socstat_field *key = kind->fields, *keys_end = key, *field, *next;
	const struct socstat_field *end = kind->fields + kind->field_count;
	struct socstat_writer writer = *parent;

	while (keys_end < end && socstat_field_is_key(keys_end))
		keys_end++;

	for (field = keys_end; field < end; field = next) {
		next = line_end(field, end);
		/* The first record introduces the object, so it needs no known value. */
		if (key < keys_end ? !may_read(&writer, field) :
				     !is_worth_writing(&writer, field, next, reading))
			continue;
		seq_puts(writer.m, field->record);
		put_keys(&writer, key, keys_end, reading);
		key = keys_end;
		if (field->flags & SOCSTAT_FIELD_NAMED)
			put_word(writer.m, field->attr.name);
		for (; field < next; field++)
			put_value(&writer, field, reading);
		seq_putc(writer.m, '\n');
	}
	return writer;
}
