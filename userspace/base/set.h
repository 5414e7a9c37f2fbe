/* SPDX-License-Identifier: GPL-2.0-only */
/* Sorted sets, in memory that is freed all at once. */
#ifndef SOCSTAT_SET_H
#define SOCSTAT_SET_H

#include "base/util.h"

/* Starts zeroed. */
struct pool {
	struct block *newest;
	size_t room;
};

/* Starts zeroed. */
struct set {
	void **items;
	size_t count;
};

/* What the items of a set are. */
struct set_type {
	size_t size;
	size_t limit;
	int (*compare)(const void *left, const void *right);
};

/* As in: foreach (const struct clock *, clock, &model->clocks) */
/* NOLINTBEGIN(bugprone-macro-parentheses): a declaration can't have them. */
#define foreach(type, item, set)                                                             \
	for (size_t item##_at = 0, item##_left = 1; item##_left && item##_at < (set)->count; \
	     item##_at++)                                                                    \
		for (type item = (item##_left = 0, (set)->items[item##_at]); !item##_left;   \
		     item##_left = 1)
/* NOLINTEND(bugprone-macro-parentheses) */

/* Returns zeroed memory. */
void *pool_take(struct pool *pool, size_t size);
const char *pool_copy(struct pool *pool, const char *string);
const char *pool_join(struct pool *pool, const char *first, const char *separator,
		      const char *second);
void pool_free(struct pool *pool);

void *set_find(const struct set *set, const struct set_type *type, const void *key);

/* Returns the set's own copy of @item; NULL if it is a repeat or too many. */
void *set_add(struct pool *pool, struct set *set, const struct set_type *type, const void *item);

typedef int set_compare(const void *context, const void *left, const void *right);

/* Says whether @key is there, and in @at where it is or where it belongs. */
bool set_locate(const struct set *set, set_compare *compare, const void *context, const void *key,
		size_t *at);

/* Stores the pointer @item, without copying what it points to. */
void set_insert(struct pool *pool, struct set *set, size_t at, const void *item);

/* For a set that is a list in the order of arrival, and is never searched. */
static inline void set_append(struct pool *pool, struct set *set, const void *item)
{
	set_insert(pool, set, set->count, item);
}

#endif
