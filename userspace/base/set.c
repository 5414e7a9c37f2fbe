// SPDX-License-Identifier: GPL-2.0-only
#include "base/set.h"

#define BLOCK_SIZE 16384
#define FIRST_CAPACITY 4

struct block {
	struct block *older;
	uint64_t memory[];
};

void *pool_take(struct pool *pool, size_t size)
{
	size = (size + sizeof(uint64_t) - 1) & ~(sizeof(uint64_t) - 1);
	if (size > pool->room) {
		size_t room = size > BLOCK_SIZE ? size : BLOCK_SIZE;
		struct block *block = allocated(calloc(1, sizeof(*block) + room));

		block->older = pool->newest;
		pool->newest = block;
		pool->room = room;
	}
	pool->room -= size;
	return (char *)pool->newest->memory + pool->room;
}

void pool_free(struct pool *pool)
{
	while (pool->newest) {
		struct block *block = pool->newest;

		pool->newest = block->older;
		free(block);
	}
	pool->room = 0;
}

const char *pool_copy(struct pool *pool, const char *string)
{
	const size_t size = strlen(string) + 1;

	return memcpy(pool_take(pool, size), string, size);
}

const char *pool_join(struct pool *pool, const char *first, const char *separator,
		      const char *second)
{
	const size_t size = strlen(first) + strlen(separator) + strlen(second) + 1;
	char *joined = pool_take(pool, size);

	stpcpy(stpcpy(stpcpy(joined, first), separator), second);
	return joined;
}

bool set_locate(const struct set *set, set_compare *compare, const void *context, const void *key,
		size_t *at)
{
	size_t low = 0, high = set->count;

	/* Most items arrive in order, so look at the last one first. */
	for (*at = high - 1; low < high; *at = low + (high - low) / 2) {
		int order = compare(context, key, set->items[*at]);

		if (!order)
			return true;
		if (order < 0)
			high = *at;
		else
			low = *at + 1;
	}
	*at = low;
	return false;
}

void set_insert_any(struct pool *pool, struct set *set, size_t at, const void *item)
{
	const size_t count = set->count;

	if (!count) {
		set->items = pool_take(pool, FIRST_CAPACITY * sizeof(void *));
	} else if (count >= FIRST_CAPACITY && !(count & (count - 1))) {
		/* The capacity doubles, so a power of two is a full array. */
		set->items = memcpy(pool_take(pool, 2 * count * sizeof(void *)), set->items,
				    count * sizeof(void *));
	}
	if (at < count)
		memmove(set->items + at + 1, set->items + at, (count - at) * sizeof(void *));
	set->items[at] = (void *)item;
	set->count++;
}

void set_sort(struct set *set, int (*compare)(const void *left, const void *right))
{
	if (set->count)
		qsort(set->items, set->count, sizeof(*set->items), compare);
}

static int compare_by_type(const void *type, const void *left, const void *right)
{
	return ((const struct set_type *)type)->compare(left, right);
}

void *set_find(const struct set *set, const struct set_type *type, const void *key)
{
	size_t at;

	return set_locate(set, compare_by_type, type, key, &at) ? set->items[at] : NULL;
}

void *set_add(struct pool *pool, struct set *set, const struct set_type *type, const void *item)
{
	size_t at;

	if (set->count == type->limit || set_locate(set, compare_by_type, type, item, &at))
		return NULL;
	set_insert(pool, set, at, memcpy(pool_take(pool, type->size), item, type->size));
	return set->items[at];
}

bool strings_have(const struct strings *strings, const char *string)
{
	foreach(const char *, item, strings)
		if (!strcmp(item, string))
			return true;
	return false;
}
