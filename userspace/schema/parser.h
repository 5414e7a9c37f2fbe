/* SPDX-License-Identifier: GPL-2.0-only */
/* The records of a snapshot as objects. */
#ifndef SOCSTAT_SCHEMA_PARSER_H
#define SOCSTAT_SCHEMA_PARSER_H

#include "schema/kind.h"

struct parser {
	char *rest; /* of the line, which is overwritten as it is parsed */
	const char *end; /* of the line, where its terminator is */
	bool failed;
	struct error mistake; /* the first one, as in "lacks a field" */
	uint64_t omitted; /* objects of transient kinds that found no room */

	/* Only parser.c uses these. */
	struct pool *pool;
	void *root;
	struct pool scratch;
	struct set records; /* struct record, by name */
	const struct record *recent_records[64]; /* by a hash of the name */
	struct last_object {
		const struct kind *kind;
		const void *parent;
		void *object;
		size_t keys_length; /* 0 if they are not kept */
		char keys[96];
	} last_objects[KIND_DEPTH_MAX];
};

/* Prepares to fill @root, an object of @kind, with memory from @pool. */
void parser_init(struct parser *parser, struct pool *pool, const struct kind *kind, void *root);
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

#endif
