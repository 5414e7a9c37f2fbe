/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The part of a tree of objects that the module keeps from other users: each restricted
 * field, and each object whose first value is one.
 */
#ifndef SOCSTAT_SCHEMA_RESTRICTED_H
#define SOCSTAT_SCHEMA_RESTRICTED_H

#include "schema/kind.h"

bool restricted_any(const struct kind *kind, const void *object);

/* Gives @object the restricted part of @from in place of its own; none if @from is NULL. */
void restricted_replace(struct pool *pool, const struct kind *kind, void *object, const void *from);

#endif
