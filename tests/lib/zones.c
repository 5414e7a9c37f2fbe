// SPDX-License-Identifier: GPL-2.0-only
/*
 * zones BEFORE NOW START_NS: a made-up kind, to test userspace/schema/ with what
 * the product's kinds don't use. BEFORE and NOW are lines of records. Prints what
 * grew from BEFORE to NOW, and then NOW with the totals carried over from BEFORE.
 */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "schema/object.h"
#include "schema/parser.h"
#include "schema/totals.h"
#include "schema/writer.h"

/* clang-format off */
#define ZONE_FIELDS(X) \
	X(name, NAME, "zone", 0, "zone", NULL) \
	X(since_ns, GAUGE, "zone", SOCSTAT_FIELD_REQUIRED | SOCSTAT_FIELD_SINCE, NULL, NULL) \
	X(temperature, SIGNED, "zone", SOCSTAT_FIELD_REQUIRED, NULL, NULL) \
	X(hot_ns, TOTAL, "zone", 0, NULL, NULL)
/* clang-format on */

struct zone {
	ZONE_FIELDS(FIELD_MEMBER)
};

struct root {
	struct set zones;
};

#define ZONE_ROW(...) FIELD_ROW(struct zone, __VA_ARGS__)

static const struct field zone_fields[] = { ZONE_FIELDS(ZONE_ROW) };
static const struct kind root_kind;

static const struct kind zone_kind = {
	KIND_FIELDS(struct zone, zone_fields),
	KIND_PARENT(&root_kind, struct root, zones),
	.limit = 3,
	.transient = true,
};

static const struct kind root_kind = {
	.size = sizeof(struct root),
	KIND_CHILDREN(&zone_kind),
};

static struct pool pool;

static struct root parse(char *text)
{
	struct root root = { 0 };
	struct parser parser;

	parser_init(&parser, &pool, &root_kind, &root);
	while ((parser.rest = strsep(&text, "\n"))) {
		parser.end = parser.rest + strlen(parser.rest);
		parser_take_record(&parser, parser_take_word(&parser));
		if (parser.failed)
			die("a record %s", parser.mistake.text);
	}
	if (parser.omitted)
		printf("omitted %" PRIu64 "\n", parser.omitted);
	parser_free(&parser);
	return root;
}

static void print(const char *title, const struct root *root)
{
	struct text out = { 0 };

	records_write(&out, &root_kind, root);
	printf("%s\n%s", title, text_string(&out));
	text_free(&out);
}

int main(int argc, char **argv)
{
	struct root before, now, interval = { 0 };

	if (argc != 4)
		die("usage: zones BEFORE NOW START_NS");
	before = parse(argv[1]);
	now = parse(argv[2]);

	object_copy(&pool, &root_kind, &interval, &now);
	totals_subtract(&root_kind, &interval, &before, strtoull(argv[3], NULL, 10));
	print("interval", &interval);
	totals_carry(&pool, &root_kind, &now, &before, false);
	print("carried", &now);
	pool_free(&pool);
	return 0;
}
