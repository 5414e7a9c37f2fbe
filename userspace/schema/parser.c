// SPDX-License-Identifier: GPL-2.0-only
/*
 * The first mistake is kept, and after it each take_*() gives a harmless value.
 * So the callers of those functions need no check after each one.
 */
#include "schema/parser.h"

#include "base/text.h"
#include "schema/object.h"
#include "socstat/escape.h"

#define KEY_MAX 1024
#define SAFE_DIGITS 19 /* any number of so many fits in 64 bits */

struct record {
	const char *name;
	/* From below the root to the record's own kind. */
	const struct kind *path[KIND_DEPTH_MAX];
	size_t depth; /* the length of @path */
	const struct field *first, *end; /* its columns, after the keys */
	bool adds_object;
};

static int by_name(const void *left, const void *right)
{
	const struct record *a = left, *b = right;

	return strcmp(a->name, b->name);
}

static const struct set_type record_type = { sizeof(struct record), SIZE_MAX, by_name };

static void list_records(struct parser *parser, const struct kind *kind, size_t depth)
{
	struct record record = { .depth = depth, .end = kind->fields };
	size_t level = depth;

	for (const struct kind *above = kind; level; above = above->parent)
		record.path[--level] = above;
	while (record.end < kind->fields_end) {
		record.first = record.end;
		record.end = kind_record_end(kind, record.first);
		record.name = record.first->record;
		record.adds_object = field_is_key(record.first);
		while (record.first < record.end && field_is_key(record.first))
			record.first++;
		if (!set_add(&parser->scratch, &parser->records, &record_type, &record))
			die("the field lists have the record %s twice", record.name);
	}
	for_each_child_kind(child, kind)
		list_records(parser, child, depth + 1);
}

void parser_init(struct parser *parser, struct pool *pool, const struct kind *kind, void *root)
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
		fail(&parser->mistake, *word ? "%s '%.80s'" : "%s%s", what, word);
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
	if (!parser->failed && SOCSTAT_ESCAPED_SIZE(parser->rest - word) > KEY_MAX &&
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
		reject(parser, "needs an unsigned 64-bit number in place of", word);
	return number;
}

/* Nearly every column is a number of too few digits to overflow, which needs only one pass. */
static inline struct number take_number(struct parser *parser)
{
	char *end = parser->rest;
	uint64_t value = 0;
	unsigned int digit;

	for (; (digit = (unsigned char)*end - '0') <= 9; end++)
		value = 10 * value + digit;
	if (end == parser->rest || end - parser->rest > SAFE_DIGITS || (*end && *end != ' '))
		return to_number(parser, take_column(parser));
	parser->rest = end + !!*end;
	return known(value);
}

static struct signed_number to_signed(struct parser *parser, const char *word)
{
	const bool negative = *word == '-';
	uint64_t size;

	if (parse_u64(word + negative, &size) && size <= (uint64_t)INT64_MAX + negative)
		return (struct signed_number){ (int64_t)(negative ? -size : size), true };
	if (!means_unknown(word))
		reject(parser, "needs a signed 64-bit number in place of", word);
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

static void take_value(struct parser *parser, const struct field *field, void *object)
{
	const char *word;

	if (field->type == SOCSTAT_FIELD_TOTAL || field->type == SOCSTAT_FIELD_GAUGE) {
		FIELD_IN(struct number, object, field) = take_number(parser);
		if (field->flags & SOCSTAT_FIELD_FRACTION)
			take_fraction(parser, &FIELD_IN(struct number, object, field));
		return;
	}
	if (field->type == SOCSTAT_FIELD_LINE) {
		FIELD_IN(const char *, object, field) = take_line(parser);
		return;
	}
	word = take_column(parser);
	if (field->type == SOCSTAT_FIELD_TEXT)
		FIELD_IN(const char *, object, field) =
			means_unknown(word) ? NULL : name_copy(parser->pool, word);
	else
		FIELD_IN(struct signed_number, object, field) = to_signed(parser, word);
}

/* Fills @key with numbers, and with words that point into the line. */
static inline void take_keys(struct parser *parser, const struct kind *kind, void *key)
{
	for_each_key(field, kind) {
		struct number id;

		if (field->type == SOCSTAT_FIELD_NAME) {
			FIELD_IN(const char *, key, field) = take_key(parser, field);
			continue;
		}
		id = take_number(parser);
		if (!id.known)
			reject(parser, "needs a number in place of", "-");
		FIELD_IN(uint64_t, key, field) = id.value;
	}
}

static void *find_object(struct parser *parser, const struct kind *kind, const void *parent,
			 void *key)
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

/* Keeps the keys that were just taken from @start on, each with a space after it. */
static void remember(const struct parser *parser, struct last_object *last, const char *start)
{
	size_t length = parser->rest - start;

	if (parser->failed || length > sizeof(last->keys) || !*parser->rest)
		return;
	for (size_t i = 0; i < length; i++)
		last->keys[i] = (char)(start[i] ? start[i] : ' ');
	last->keys_length = length;
}

/* The records of one object are nearly always together, and spell its keys alike. */
static bool skip_same_keys(struct parser *parser, const struct last_object *last)
{
	const size_t length = last->keys_length;

	if (!length || length > (size_t)(parser->end - parser->rest) ||
	    memcmp(parser->rest, last->keys, length) != 0)
		return false;
	parser->rest += length;
	return true;
}

static void reject_orphan(struct parser *parser, const struct kind *kind, const void *key)
{
	char digits[DIGITS_SIZE];
	const char *last = "";

	for_each_key(field, kind)
		last = field->type == SOCSTAT_FIELD_NAME ?
			       FIELD_IN(const char *, key, field) :
			       spell_u64(digits, FIELD_IN(uint64_t, key, field));
	reject(parser, "comes before the record that introduces", last);
}

/* Takes an object's own keys. Returns NULL after a mistake, and if it found no room. */
static void *find_or_add(struct parser *parser, const struct kind *kind, void *parent, bool add)
{
	union {
		uint64_t ids[KIND_KEYS_MAX];
		const char *names[KIND_KEYS_MAX];
	} key;
	void *object;

	take_keys(parser, kind, &key);
	object = add ? object_add(parser->pool, kind, parent, &key) :
		       find_object(parser, kind, parent, &key);
	if (object)
		return object;
	if (kind->transient && kind_objects(kind, parent)->count == kind->limit)
		parser->omitted += add;
	else if (add)
		reject(parser, "repeats an earlier one, or is one too many", "");
	else
		reject_orphan(parser, kind, &key);
	return NULL;
}

/* Takes the keys of the record's object and of its parents, and finds or adds the object. */
static void *take_object(struct parser *parser, const struct record *record)
{
	void *object = parser->root;

	for (size_t level = 0; object && level < record->depth; level++) {
		struct last_object *last = &parser->last_objects[level];
		const struct kind *kind = record->path[level];
		const bool add = record->adds_object && level + 1 == record->depth;
		const char *start = parser->rest;
		void *parent = object;

		if (!add && last->kind == kind && last->parent == parent &&
		    skip_same_keys(parser, last)) {
			object = last->object;
			continue;
		}
		object = find_or_add(parser, kind, parent, add);
		if (object && kind->children) {
			*last = (struct last_object){ .kind = kind,
						      .parent = parent,
						      .object = object };
			remember(parser, last, start);
		}
	}
	return object;
}

static void take_named_value(struct parser *parser, const struct record *record, void *object)
{
	const char *name = take_column(parser);

	for (const struct field *field = record->first; field < record->end; field++)
		if (!strcmp(field->name, name))
			take_value(parser, field, object);
}

static void take_columns(struct parser *parser, const struct record *record, void *object)
{
	for (const struct field *field = record->first; field < record->end; field++) {
		/* An older release did not write it, so it stays unknown. */
		if (!(field->flags & SOCSTAT_FIELD_REQUIRED) && field->type != SOCSTAT_FIELD_LINE &&
		    at_end_of_line(parser))
			return;
		take_value(parser, field, object);
	}
}

static const struct record *find_record(struct parser *parser, const char *name, size_t length)
{
	const struct record **recent =
		&parser->recent_records[(length * 7 + (unsigned char)name[length / 2]) %
					COUNT_OF(parser->recent_records)];

	if (!*recent || strcmp((*recent)->name, name) != 0)
		*recent =
			set_find(&parser->records, &record_type, &(struct record){ .name = name });
	return *recent;
}

bool parser_knows_record(const struct parser *parser, const char *name)
{
	return set_find(&parser->records, &record_type, &(struct record){ .name = name });
}

bool parser_take_record(struct parser *parser, const char *name)
{
	const struct record *record = find_record(parser, name, strlen(name));
	void *object;

	if (!record)
		return false;
	object = take_object(parser, record);
	if (!object || record->first == record->end)
		return true;
	if (record->first->flags & SOCSTAT_FIELD_NAMED)
		take_named_value(parser, record, object);
	else
		take_columns(parser, record, object);
	return true;
}
