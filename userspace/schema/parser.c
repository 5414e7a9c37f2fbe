// SPDX-License-Identifier: GPL-2.0-only
/*
 * The first mistake is kept, and after it each take_*() gives a harmless value.
 * So the callers of those functions need no check after each one.
 */
#include "schema/parser.h"

#include <sys/param.h>

#include "socstat/escape.h"

#define KEY_MAX 1024

struct record {
	const char *name;
	/* From below the root to the record's own kind. */
	const struct kind *path[KIND_DEPTH_MAX];
	size_t depth; /* the length of @path */
	size_t key_count; /* of all those kinds */
	const struct field *first, *end; /* its columns, after the keys */
	bool adds_object;
};

static int by_name(const void *left, const void *right)
{
	const struct record *a = left, *b = right;

	return strcmp(a->name, b->name);
}

static const struct set_type record_type = { sizeof(struct record), SIZE_MAX, by_name };

/* A program has one tree of kinds, so its records are listed once. */
static struct {
	struct set by_name;
	struct pool pool;
} records;

static void list_records(const struct kind *kind, struct record record)
{
	for_each_key(key, kind)
		record.key_count++;
	for (record.end = kind->fields; record.end < kind->fields_end;) {
		record.first = record.end;
		record.end = kind_record_end(kind, record.first);
		record.name = record.first->record;
		record.adds_object = field_is_key(record.first);
		while (record.first < record.end && field_is_key(record.first))
			record.first++;
		if (!set_add(&records.pool, &records.by_name, &record_type, &record))
			die("the field lists have the record %s twice", record.name);
	}
	record.depth++;
	for_each_child_kind(child, kind) {
		record.path[record.depth - 1] = child;
		list_records(child, record);
	}
}

static const struct record *find_record(const struct kind *root, const char *name)
{
	if (!records.by_name.count)
		list_records(root, (struct record){ 0 });
	return set_find(&records.by_name, &record_type, &(struct record){ .name = name });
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

/* Words are short, and strcspn() would spend more on its table than on them. */
const char *parser_take_word(struct parser *parser)
{
	char *word, *end;

	at_end_of_line(parser);
	word = end = parser->rest;
	while (*end > ' ' || (*end && !is_blank(*end)))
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

static struct number take_number(struct parser *parser)
{
	return to_number(parser, take_column(parser));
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
static void take_keys(struct parser *parser, const struct kind *kind, void *key)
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

static void *find_by_keys(struct parser *parser, const struct kind *kind, const void *parent,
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
		       find_by_keys(parser, kind, parent, &key);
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

	for (size_t level = 0; object && level < record->depth; level++)
		object = find_or_add(parser, record->path[level], object,
				     record->adds_object && level + 1 == record->depth);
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

bool parser_knows_record(const struct parser *parser, const char *name)
{
	return find_record(parser->kind, name);
}

bool parser_take_record(struct parser *parser, const char *name)
{
	const struct record *record = parser->last;
	void *object;

	/* Records of one kind come in runs. */
	if (!record || strcmp(record->name, name) != 0)
		record = parser->last = find_record(parser->kind, name);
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

/* Moves past the next column of two lines. Numbers without leading zeros are in this order. */
static int compare_column(const char **old, const char **new)
{
	const size_t old_length = strcspn(*old, " \n"), new_length = strcspn(*new, " \n");
	const int order = old_length == new_length ? memcmp(*new, *old, old_length) :
						     (int)new_length - (int)old_length;

	*old += old_length + ((*old)[old_length] == ' ');
	*new += new_length + ((*new)[new_length] == ' ');
	return order;
}

static const struct record *record_of(const struct kind *root, const char *line)
{
	char name[64] = "";

	memcpy(name, line, MIN(strcspn(line, " \n"), sizeof(name) - 1));
	return find_record(root, name);
}

/* An object that only describes the present may come and go, and lose nothing. */
static bool has_no_total(const struct kind *root, const char *line)
{
	const struct record *record = record_of(root, line);
	const struct kind *kind = record && record->depth ? record->path[record->depth - 1] : root;

	if (!kind->transient || kind->children)
		return false;
	for_each_field(field, kind)
		if (field->type == SOCSTAT_FIELD_TOTAL)
			return false;
	return true;
}

static bool record_only_grew(const struct kind *root, const char *old, const char *new)
{
	const unsigned int steady = SOCSTAT_FIELD_NAMED | SOCSTAT_FIELD_SINCE |
				    SOCSTAT_FIELD_IDENTITY | SOCSTAT_FIELD_EPISODES;
	const struct record *record = record_of(root, new);

	if (!record)
		return false;
	for (size_t i = 0; i <= record->key_count; i++)
		if (compare_column(&old, &new))
			return false;
	for (const struct field *field = record->first; field < record->end; field++) {
		const bool was_unknown = *old == '-';
		const int whole = compare_column(&old, &new);
		const int part =
			field->flags & SOCSTAT_FIELD_FRACTION ? compare_column(&old, &new) : 0;
		const int order = whole ? whole : part;

		if (order && (field->flags & steady || field->type == SOCSTAT_FIELD_TEXT ||
			      (field->type == SOCSTAT_FIELD_TOTAL && (order < 0 || was_unknown))))
			return false;
	}
	return true;
}

bool records_only_grew(const struct kind *root, const char *before, const char *now)
{
	while (*before && *now) {
		const size_t old_length = strcspn(before, "\n"), new_length = strcspn(now, "\n");
		const bool match = (old_length == new_length && !memcmp(before, now, old_length)) ||
				   record_only_grew(root, before, now);
		const bool is_gone = !match && has_no_total(root, before);

		if (!match && !is_gone && !has_no_total(root, now))
			return false;
		if (match || is_gone)
			before += old_length + !!before[old_length];
		if (!is_gone)
			now += new_length + !!now[new_length];
	}
	return *before == *now;
}
