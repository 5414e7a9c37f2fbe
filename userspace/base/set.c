// SPDX-License-Identifier: GPL-2.0-only
#include "base/set.h"

#include <stdlib.h>
#include <string.h>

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
		struct block *block =
			allocated(calloc(1, sizeof(*block) + room));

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

/* Says whether @key is there, and in @at where it is or belongs. */
static bool locate(const struct set *set, const struct kind *kind,
		   const void *key, size_t *at)
{
	size_t low = 0, high = set->count;

	/* Most items arrive in order, so look at the last one first. */
	for (*at = high - 1; low < high; *at = low + (high - low) / 2) {
		int order = kind->compare(key, set->items[*at]);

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

void *set_find(const struct set *set, const struct kind *kind, const void *key)
{
	size_t at;

	return locate(set, kind, key, &at) ? set->items[at] : NULL;
}

void *set_add(struct pool *pool, struct set *set, const struct kind *kind,
	      const void *item)
{
	const size_t count = set->count;
	size_t at;

	if (count == kind->limit || locate(set, kind, item, &at))
		return NULL;
	if (!count) {
		set->items = pool_take(pool, FIRST_CAPACITY * sizeof(void *));
	} else if (count >= FIRST_CAPACITY && !(count & (count - 1))) {
		/* The capacity doubles, so a power of two is a full array. */
		set->items = memcpy(pool_take(pool, 2 * count * sizeof(void *)),
				    set->items, count * sizeof(void *));
	}
	memmove(set->items + at + 1, set->items + at,
		(count - at) * sizeof(void *));
	set->items[at] = memcpy(pool_take(pool, kind->size), item, kind->size);
	set->count++;
	return set->items[at];
}
