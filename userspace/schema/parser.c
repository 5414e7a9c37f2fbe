// SPDX-License-Identifier: GPL-2.0-only
/*
 * The first mistake is kept, and after it each take_*() gives a harmless value.
 * So the callers of those functions need no check after each one.
 */
#include "schema/parser.h"

#include "schema/object.h"
#include "socstat/escape.h"

#define KEY_MAX 1024

struct record {
	const char *name;
	const struct kind *kind;
	size_t depth; /* of @kind below the root */
	const struct field *first, *end; /* its columns, after the keys */
	bool adds_object;
	struct record *likely_next; /* the one that followed it last time */
};

static int by_name(const void *left, const void *right)
{
	const struct record *a = left, *b = right;

	return strcmp(a->name, b->name);
}

static const struct set_type record_type = { sizeof(struct record), SIZE_MAX,
					     by_name };

static void list_records(struct parser *parser, const struct kind *kind,
			 size_t depth)
{
	struct record record = { .kind = kind,
				 .depth = depth,
				 .end = kind->fields };

	while (record.end < kind->fields_end) {
		record.first = record.end;
		record.end = kind_record_end(kind, record.first);
		record.name = record.first->record;
		record.adds_object = field_is_key(record.first);
		while (record.first < record.end && field_is_key(record.first))
			record.first++;
		if (!set_add(&parser->scratch, &parser->records, &record_type,
			     &record))
			die("the field lists have the record %s twice",
			    record.name);
	}
	for_each_child_kind(child, kind)
		list_records(parser, child, depth + 1);
}

void parser_init(struct parser *parser, struct pool *pool,
		 const struct kind *kind, void *root)
{
	*parser = (struct parser){ .pool = pool, .root = root };
	list_records(parser, kind, 0);
}

void parser_free(struct parser *parser)
{
	pool_free(&parser->scratch);
}

static void reject(struct parser *parser, const char *what, const char *word)
{
	if (!parser->failed)
		fail(&parser->mistake, *word ? "%s '%.80s'" : "%s%s", what,
		     word);
	parser->failed = true;
}

static bool is_blank(char c)
{
	return c == ' ' || c == '\t' || c == '\r';
}

static bool at_end_of_line(struct parser *parser)
{
	while (is_blank(*parser->rest))
		parser->rest++;
	return !*parser->rest;
}

const char *parser_take_word(struct parser *parser)
{
	char *word, *end;

	at_end_of_line(parser);
	word = parser->rest;
	/* The first test settles nearly every byte. */
	for (end = word; *end > ' ' || (*end && !is_blank(*end));)
		end++;
	parser->rest = end + !!*end;
	*end = '\0';
	return word;
}

static const char *take_column(struct parser *parser)
{
	const char *word = parser_take_word(parser);

	if (!*word)
		reject(parser, "lacks a field", "");
	return parser->failed ? "-" : word;
}

static const char *take_key(struct parser *parser, const struct field *field)
{
	const char *word = take_column(parser);

	/* The limit is on the escaped form, so that what we write, we can read. */
	if (!parser->failed &&
	    SOCSTAT_ESCAPED_SIZE(parser->rest - word) > KEY_MAX &&
	    strlen(field_name_copy(&parser->scratch, field, word)) > KEY_MAX)
		reject(parser, "has a name of more than 1024 bytes:", word);
	return parser->failed ? "-" : word;
}

static bool means_unknown(const char *word)
{
	return word[0] == '-' && !word[1];
}

static struct number to_number(struct parser *parser, const char *word)
{
	struct number number = { 0 };

	number.known = parse_u64(word, &number.value);
	if (!number.known && !means_unknown(word))
		reject(parser, "needs an unsigned 64-bit number in place of",
		       word);
	return number;
}

static struct signed_number to_signed(struct parser *parser, const char *word)
{
	const bool negative = *word == '-';
	uint64_t size;

	if (parse_u64(word + negative, &size) &&
	    size <= (uint64_t)INT64_MAX + negative)
		return (struct signed_number){
			(int64_t)(negative ? -size : size), true
		};
	if (!means_unknown(word))
		reject(parser, "needs a signed 64-bit number in place of",
		       word);
	return (struct signed_number){ 0 };
}

static void take_fraction(struct parser *parser, struct number *number)
{
	const char *word = take_column(parser);
	const uint64_t billionths = to_number(parser, word).value;

	if (billionths >= BILLION)
		reject(parser, "needs billionths in place of", word);
	else if (number->known)
		number->billionths = (uint32_t)billionths;
}

static const char *take_line(struct parser *parser)
{
	at_end_of_line(parser);
	parser->rest[strcspn(parser->rest, "\r")] = '\0';
	return line_copy(parser->pool, parser->rest);
}

static void take_value(struct parser *parser, const struct field *field,
		       void *object)
{
	const char *word;

	if (field->type == SOCSTAT_FIELD_LINE) {
		FIELD_IN(const char *, object, field) = take_line(parser);
		return;
	}
	word = take_column(parser);
	if (field->type == SOCSTAT_FIELD_TEXT)
		FIELD_IN(const char *, object, field) =
			means_unknown(word) ? NULL :
					      name_copy(parser->pool, word);
	else if (field->type == SOCSTAT_FIELD_SIGNED)
		FIELD_IN(struct signed_number, object, field) =
			to_signed(parser, word);
	else
		FIELD_IN(struct number, object, field) =
			to_number(parser, word);
	if (field->flags & SOCSTAT_FIELD_FRACTION)
		take_fraction(parser, &FIELD_IN(struct number, object, field));
}

/* Fills @key with words that point into the line, and returns the last one. */
static const char *take_keys(struct parser *parser, const struct kind *kind,
			     void *key)
{
	const char *word = "";

	for_each_key(field, kind) {
		struct number id;

		word = take_key(parser, field);
		if (field->type == SOCSTAT_FIELD_NAME) {
			FIELD_IN(const char *, key, field) = word;
			continue;
		}
		id = to_number(parser, word);
		if (!id.known)
			reject(parser, "needs a number in place of", "-");
		FIELD_IN(uint64_t, key, field) = id.value;
	}
	return word;
}

static void *find_object(struct parser *parser, const struct kind *kind,
			 const void *parent, void *key)
{
	void *object = object_find(kind, parent, key);

	if (object)
		return object;
	/* In a file that was typed, a name may lack some of its escapes. */
	for_each_key(field, kind) {
		const char **name = &FIELD_IN(const char *, key, field);

		if (field->type == SOCSTAT_FIELD_NAME)
			*name = field_name_copy(&parser->scratch, field, *name);
	}
	return object_find(kind, parent, key);
}

/*
 * Takes the keys of an object's parents and then its own, and finds or adds the
 * object. Returns NULL after a mistake, and for an object that found no room.
 */
static void *take_object(struct parser *parser, const struct kind *kind,
			 size_t depth, bool add)
{
	union {
		uint64_t ids[KIND_KEYS_MAX];
		const char *names[KIND_KEYS_MAX];
	} key;
	struct last_object *last;
	void *parent, *object;
	const char *word;

	if (!depth)
		return parser->root;
	parent = take_object(parser, kind->parent, depth - 1, false);
	if (!parent)
		return NULL;
	word = take_keys(parser, kind, &key);

	/* The records of one object are nearly always together. */
	last = &parser->last_objects[depth - 1];
	if (!add && last->kind == kind && last->parent == parent &&
	    !object_compare(kind, &key, last->object))
		return last->object;

	object = add ? object_add(parser->pool, kind, parent, &key) :
		       find_object(parser, kind, parent, &key);
	if (object)
		*last = (struct last_object){ kind, parent, object };
	else if (kind->transient &&
		 kind_objects(kind, parent)->count == kind->limit)
		parser->omitted += add;
	else if (add)
		reject(parser, "repeats an earlier one, or is one too many",
		       "");
	else
		reject(parser, "comes before the record that introduces", word);
	return object;
}

static void take_named_value(struct parser *parser, const struct record *record,
			     void *object)
{
	const char *name = take_column(parser);

	for (const struct field *field = record->first; field < record->end;
	     field++)
		if (!strcmp(field->name, name))
			take_value(parser, field, object);
}

static void take_columns(struct parser *parser, const struct record *record,
			 void *object)
{
	for (const struct field *field = record->first; field < record->end;
	     field++) {
		/* An older release did not write it, so it stays unknown. */
		if (!(field->flags & SOCSTAT_FIELD_REQUIRED) &&
		    field->type != SOCSTAT_FIELD_LINE && at_end_of_line(parser))
			return;
		take_value(parser, field, object);
	}
}

static const struct record *find_record(struct parser *parser, const char *name)
{
	struct record *last = parser->last_record;
	struct record *record = last ? last->likely_next : NULL;

	if (!record || strcmp(record->name, name) != 0)
		record = set_find(&parser->records, &record_type,
				  &(struct record){ .name = name });
	if (last)
		last->likely_next = record;
	parser->last_record = record;
	return record;
}

bool parser_knows_record(const struct parser *parser, const char *name)
{
	return set_find(&parser->records, &record_type,
			&(struct record){ .name = name });
}

bool parser_take_record(struct parser *parser, const char *name)
{
	const struct record *record = find_record(parser, name);
	void *object;

	if (!record)
		return false;
	object = take_object(parser, record->kind, record->depth,
			     record->adds_object);
	if (!object || record->first == record->end)
		return true;
	if (record->first->flags & SOCSTAT_FIELD_NAMED)
		take_named_value(parser, record, object);
	else
		take_columns(parser, record, object);
	return true;
}
