/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Finding, adding and copying objects of any kind. A @key is a struct of that
 * kind, of which only the keys are read.
 */
#ifndef SOCSTAT_SCHEMA_OBJECT_H
#define SOCSTAT_SCHEMA_OBJECT_H

#include "schema/kind.h"

/*
 * Copies an escaped name, and escapes any byte that should have been escaped
 * already. Pass a raw name through socstat_escape() first.
 */
const char *name_copy(struct pool *pool, const char *escaped);

/* The same for a value of @field, which may be a path that keeps its slashes. */
const char *field_name_copy(struct pool *pool, const struct field *field, const char *escaped);

/* Copies free text, with '?' for each byte that is not printable ASCII. */
const char *line_copy(struct pool *pool, const char *line);

/* Orders two objects of @kind by their keys. */
int object_compare(const void *kind, const void *left, const void *right);

void *object_find(const struct kind *kind, const void *parent, const void *key);

/*
 * Adds an object that has copies of the keys, and nothing else known. Returns
 * NULL if @parent already has it, or has reached the kind's limit.
 */
void *object_add(struct pool *pool, const struct kind *kind, void *parent, const void *key);

/* Copies the fields of @from, and all objects below it, to a childless @into. */
void object_copy(struct pool *pool, const struct kind *kind, void *into, const void *from);

#endif
