/* SPDX-License-Identifier: GPL-2.0-only */
/* The records of a snapshot as objects. */
#ifndef SOCSTAT_SCHEMA_PARSER_H
#define SOCSTAT_SCHEMA_PARSER_H

#include "schema/kind.h"

/* The caller sets the first three, and @rest for each line. */
struct parser {
	const struct kind *kind;
	void *root; /* of that kind */
	struct pool *pool; /* for its objects */
	char *rest; /* of the line, which is overwritten as it is parsed */
	const struct record *last;
	bool failed;
	struct error mistake; /* the first one, as in "lacks a field" */
	uint64_t omitted; /* objects of transient kinds that found no room */
	struct pool scratch;
};

void parser_free(struct parser *parser);

/* Takes the next word of the line. It is empty at the end of the line. */
const char *parser_take_word(struct parser *parser);

/*
 * Takes the rest of the line as a record called @name. A record or a trailing
 * column that no field list has is skipped, since a later release may add it.
 * Returns false if the record was skipped.
 */
bool parser_take_record(struct parser *parser, const char *name);

bool parser_knows_record(const struct parser *parser, const char *name);

/*
 * A quick look at two texts from records_write(): whether they have the same objects, and
 * differ only in gauges and in totals that grew.
 */
bool records_only_grew(const struct kind *root, const char *before, const char *now);

#endif
