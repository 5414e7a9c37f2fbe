/* SPDX-License-Identifier: GPL-2.0-only */
/* Sorted sets, in memory that is freed all at once. */
#ifndef SOCSTAT_SET_H
#define SOCSTAT_SET_H

#include <string.h>

#include "base/util.h"

/* Starts zeroed. */
struct pool {
	struct block *newest;
	size_t room;
};

/*
 * A set of pointers to @type, which starts zeroed. The compiler checks what goes in and what
 * a loop takes out. All are laid out alike, which is why the build has -fno-strict-aliasing.
 */
/* clang-format off */
/* NOLINTNEXTLINE(bugprone-macro-parentheses): a declaration can't have them. */
#define SET_OF(type) struct { type **items; size_t count; }
/* clang-format on */

/* For code that works on sets of any type. */
struct set {
	SET_OF(void);
};

struct strings {
	SET_OF(const char);
};

bool strings_have(const struct strings *strings, const char *string);

#define as_set(typed) ((struct set *)&(typed)->items)

/* What the items of a set are. */
struct set_type {
	size_t size;
	size_t limit;
	int (*compare)(const void *left, const void *right);
};

/* As in: foreach(const struct rate *, rate, &clock->rates) */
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

/* A copy of what @pointer points to. */
#define pool_clone(pool, pointer) \
	((typeof(pointer))memcpy(pool_take(pool, sizeof(*(pointer))), pointer, sizeof(*(pointer))))

void *set_find(const struct set *set, const struct set_type *type, const void *key);

/* Returns the set's own copy of @item; NULL if it is a repeat or too many. */
void *set_add(struct pool *pool, struct set *set, const struct set_type *type, const void *item);

typedef int set_compare(const void *context, const void *left, const void *right);

/* Says whether @key is there, and in @at where it is or where it belongs. */
bool set_locate(const struct set *set, set_compare *compare, const void *context, const void *key,
		size_t *at);

/* @compare is as for qsort(), and so is given pointers to the items. */
void set_sort(struct set *set, int (*compare)(const void *left, const void *right));

void set_insert_any(struct pool *pool, struct set *set, size_t at, const void *item);

/* Stores the pointer @item, without copying what it points to. The ?: checks its type. */
#define set_insert(pool, set, at, item) \
	set_insert_any(pool, as_set(set), at, true ? (item) : *(set)->items)

/* For a set that is a list in the order of arrival, and is never searched. */
#define set_append(pool, set, item) set_insert(pool, set, (set)->count, item)

#endif
